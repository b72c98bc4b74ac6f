// Writes beside the target and renames over it, so that a full disk or a kill leaves what was there. Some files can be
// written but not replaced: one that is mounted by itself, or one whose owner we cannot pass on. The whole new file is
// then copied over the old, and stays beside it until that has succeeded.
#include "base/text.hpp"
#include "formats/pattern.hpp"

#define ZLIB_CONST
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <system_error>
#include <utility>

namespace topolife::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t block_bytes = 1 << 16;

void check(bool succeeded) {
  if (!succeeded) fail("cannot be written: ", std::generic_category().message(errno));
}

/// Whether a name is one of those, such as /dev/fd/3, that stand for a file which is open already.
bool names_descriptor(const fs::path& file) {
  std::error_code ignored;
  return fs::equivalent(file.parent_path(), "/proc/self/fd", ignored);
}

/// What a chain of symbolic links leads to, whether or not that exists yet.
fs::path final_target(fs::path file) {
  constexpr int most_links = 40;
  std::error_code ignored;
  for (int followed = 0; followed < most_links && !names_descriptor(file) && fs::is_symlink(file, ignored);
       ++followed) {
    file = file.parent_path() / fs::read_symlink(file, ignored);
  }
  return file;
}

/// Closes a file descriptor.
class open_file {
 public:
  explicit open_file(int descriptor) : descriptor_(descriptor) {}
  open_file(const open_file&) = delete;
  open_file& operator=(const open_file&) = delete;
  ~open_file() {
    if (descriptor_ >= 0) close(descriptor_);
  }

  int operator*() const { return descriptor_; }

 private:
  int descriptor_;
};

void write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    check(written >= 0 || errno == EINTR);
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

/// The target stays the same file, with its owner, its mounts and its other names.
void copy_over(const fs::path& source, const fs::path& target) {
  const open_file from(open(source.c_str(), O_RDONLY | O_CLOEXEC));
  check(*from >= 0);
  const open_file to(open(target.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC));
  check(*to >= 0);
  std::array<char, block_bytes> block{};
  while (const ssize_t count = read(*from, block.data(), block.size())) {
    check(count > 0 || errno == EINTR);
    if (count > 0) write_all(*to, {block.data(), static_cast<std::size_t>(count)});
  }
  check(fsync(*to) == 0);
}

/// A new name survives a power cut only once its folder is on the disk. Not every file system can say so.
void sync_folder_of(const fs::path& file) {
  const open_file folder(open((file.parent_path() / ".").c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (*folder >= 0) check(fsync(*folder) == 0 || errno == EINVAL);
}

bool is_standard_output(const struct stat& file) {
  struct stat out{};
  return fstat(STDOUT_FILENO, &out) == 0 && out.st_dev == file.st_dev && out.st_ino == file.st_ino;
}

class replacement {
 public:
  explicit replacement(const fs::path& file) {
    struct stat old{};
    const bool exists = stat(file.c_str(), &old) == 0;
    const fs::path target = final_target(file);
    std::optional<int> shared =
        names_descriptor(target) ? parse_integer<int>(target.filename().string()) : std::nullopt;
    if (!shared && exists && is_standard_output(old)) shared = STDOUT_FILENO;
    if (shared || (exists && !S_ISREG(old.st_mode))) {
      descriptor_ = shared ? dup(*shared) : open(file.c_str(), O_WRONLY | O_CLOEXEC);
      check(descriptor_ >= 0);
      return;
    }
    check(!exists || ::access(file.c_str(), W_OK) == 0);
    target_ = target;
    open_nameless();
    if (descriptor_ < 0) {
      name_temporary([this](const char* name) {
        return descriptor_ = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, anyone);
      });
    }
    if (exists) take_after(old);
  }
  replacement(const replacement&) = delete;
  replacement& operator=(const replacement&) = delete;

  ~replacement() {
    if (descriptor_ >= 0) close(descriptor_);
    if (!temporary_.empty()) unlink(temporary_.c_str());
  }

  void write(std::string_view bytes) const { write_all(descriptor_, bytes); }

  /// Gives a warning if the target had to be overwritten.
  std::optional<std::string> commit() {
    if (!target_.empty()) check(fsync(descriptor_) == 0);
    if (!target_.empty() && temporary_.empty()) {
      const std::string self = concat(open_files, descriptor_);
      name_temporary(
          [&self](const char* name) { return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW); });
    }
    check(close(std::exchange(descriptor_, -1)) == 0);
    if (target_.empty()) return std::nullopt;

    const fs::path whole = std::exchange(temporary_, {});  // From here on, it is kept unless it is in place.
    if (keeps_owner_ && rename(whole.c_str(), target_.c_str()) == 0) {
      sync_folder_of(target_);
      return std::nullopt;
    }
    const std::string cause = keeps_owner_ ? std::generic_category().message(errno) : "its owner would have changed";
    try {
      copy_over(whole, target_);
    } catch (const error& problem) {
      fail(problem.what(), "; it is saved beside that file instead, as ", printable(whole.string()));
    }
    unlink(whole.c_str());
    return concat(printable(target_.string()), " could not be replaced (", cause, "), so it was overwritten in place");
  }

 private:
  static constexpr mode_t anyone = 0666;
  static constexpr const char* open_files = "/proc/self/fd/";

  void take_after(const struct stat& old) {
    struct stat fresh{};
    const bool is_alike = fstat(descriptor_, &fresh) == 0 && fresh.st_uid == old.st_uid && fresh.st_gid == old.st_gid;
    keeps_owner_ = is_alike || fchown(descriptor_, old.st_uid, old.st_gid) == 0;
    fchmod(descriptor_, (old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO)) | (keeps_owner_ ? 0 : S_IRUSR));
  }

  /// Where the system allows it, the new file has no name until it is whole, so not even a kill leaves litter.
  void open_nameless() {
#ifdef O_TMPFILE
    const fs::path folder = target_.parent_path() / ".";
    if (::access(open_files, X_OK) == 0) descriptor_ = open(folder.c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, anyone);
#endif
  }

  /// Tries names beside the target until `create` gives no error.
  void name_temporary(const std::function<int(const char*)>& create) {
    static std::atomic<int> serial = 0;
    while (temporary_.empty()) {
      const fs::path name = target_.parent_path() / concat(".topolife-", getpid(), '-', ++serial, ".tmp");
      const bool is_made = create(name.c_str()) >= 0;
      check(is_made || errno == EEXIST);
      if (is_made) temporary_ = name;
    }
  }

  int descriptor_ = -1;
  fs::path target_;
  fs::path temporary_;
  bool keeps_owner_ = true;
};

class gzip_packer {
 public:
  gzip_packer() {
    constexpr int gzip_wrapper = MAX_WBITS + 16;
    if (deflateInit2(&stream_, Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzip_wrapper, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY) !=
        Z_OK) {
      fail<limit_error>("there is no memory to pack gzip");
    }
  }
  gzip_packer(const gzip_packer&) = delete;
  gzip_packer& operator=(const gzip_packer&) = delete;
  ~gzip_packer() { deflateEnd(&stream_); }

  void pack(std::string_view text, bool is_last, const replacement& out) {
    stream_.next_in = reinterpret_cast<const Bytef*>(text.data());
    stream_.avail_in = static_cast<uInt>(text.size());
    std::array<char, block_bytes> block{};
    do {
      stream_.next_out = reinterpret_cast<Bytef*>(block.data());
      stream_.avail_out = block_bytes;
      deflate(&stream_, is_last ? Z_FINISH : Z_NO_FLUSH);
      out.write({block.data(), block_bytes - stream_.avail_out});
    } while (stream_.avail_out == 0);
  }

 private:
  z_stream stream_{};
};

}  // namespace

bool is_named_gz(const fs::path& file) { return lower_case(file.extension().string()) == ".gz"; }

std::optional<std::string> write_file(const fs::path& file, const std::function<void(const text_sink&)>& write) {
  replacement out(file);
  std::optional<gzip_packer> packer;
  if (is_named_gz(file)) packer.emplace();
  std::string pending;
  const auto flush = [&](bool is_last) {
    if (packer) {
      packer->pack(pending, is_last, out);
    } else {
      out.write(pending);
    }
    pending.clear();
  };
  write([&](std::string_view text) {
    pending += text;
    if (pending.size() >= block_bytes) flush(false);
  });
  flush(true);
  return out.commit();
}

}  // namespace topolife::detail
