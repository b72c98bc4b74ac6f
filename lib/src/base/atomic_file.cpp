// Writes beside the target and renames over it, so that a full disk or a kill leaves what was there. Some files can be
// written but not replaced: one that is mounted by itself, or one whose owner we cannot pass on. The whole new file is
// then copied over the old, and stays beside it until that has succeeded.
#include "base/atomic_file.hpp"

#include <topolife/detail/cell_words.hpp>

#include "base/text.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <atomic>
#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

namespace topolife::detail {
namespace {

namespace fs = std::filesystem;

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

/// The target stays the same file, with its owner, its mounts and its other names.
void copy_over(const fs::path& source, const fs::path& target) {
  std::ifstream from(source, std::ios::binary);
  std::ofstream to(target, std::ios::binary | std::ios::in);  // With `in`, it is neither created nor emptied.
  check(from && to && to << from.rdbuf() && to.flush() && from.peek() == EOF);
  check(truncate(target.c_str(), to.tellp()) == 0);
  wait_for_disk(target);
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

  int descriptor() const { return descriptor_; }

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
      wait_for_disk(target_.parent_path() / ".");  // Until then, the new name might not survive a power cut.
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

}  // namespace

void wait_for_disk(const fs::path& name) {
  const int descriptor = open(name.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  const bool is_safe = fsync(descriptor) == 0 || errno == EINVAL;
  close(descriptor);
  check(is_safe);
}

bool is_named_gz(const fs::path& file) { return lower_case(file.extension().string()) == ".gz"; }

std::optional<std::string> write_file(const fs::path& file, const std::function<void(const text_sink&)>& write) {
  replacement out(file);
  // zlib does the buffering either way; "T" has it write the bytes as they are.
  std::unique_ptr<gzFile_s, decltype(&gzclose)> stream(gzdopen(dup(out.descriptor()), is_named_gz(file) ? "wb" : "wbT"),
                                                       gzclose);
  check(stream != nullptr && gzbuffer(stream.get(), 1 << 16) == 0);
  write([&](std::string_view text) { check(gzfwrite(text.data(), 1, text.size(), stream.get()) == text.size()); });
  check(gzclose(stream.release()) == Z_OK);
  return out.commit();
}

}  // namespace topolife::detail
