// Writes beside the target and renames over it, so that a full disk or a kill leaves what was there. Some files can be
// written but not replaced: one that is mounted by itself, or one whose owner or access list we cannot pass on. The
// whole new file is then copied over the old, and stays beside it until that has succeeded.
#include "bytes/atomic_file.hpp"

#include <topolife/detail/cell_words.hpp>

#include "base/text/text.hpp"

#include <fcntl.h>
#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>
#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

namespace topolife::detail {
namespace {

namespace fs = std::filesystem;

void check(bool succeeded) {
  if (!succeeded) fail_on_file("cannot be written", errno);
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

/// Waits until a file or a folder is on the disk. Not every folder can be opened, nor can every file system say.
void wait_for_disk(const fs::path& name) {
  const int descriptor = open(name.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  const bool is_safe = fsync(descriptor) == 0 || errno == EINVAL;
  close(descriptor);
  check(is_safe);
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

/// Gives a file the extended attributes of another, among which is its access list. False if that list could not be
/// carried over.
bool copy_attributes(const fs::path& source, int descriptor) {
  // The new file may have inherited a list from its folder, which the old one did not have.
  fremovexattr(descriptor, "system.posix_acl_access");
  std::string names(XATTR_LIST_MAX, '\0');
  names.resize(static_cast<std::size_t>(std::max<ssize_t>(listxattr(source.c_str(), names.data(), names.size()), 0)));
  std::string value(XATTR_SIZE_MAX, '\0');
  for (const std::string_view name : words_of(names, {"\0", 1})) {
    if (name == "security.capability") continue;  // Like the set-user-ID bit, it must not outlast a change.
    const std::string key(name);
    const ssize_t size = getxattr(source.c_str(), key.c_str(), value.data(), value.size());
    const bool is_copied =
        size >= 0 && fsetxattr(descriptor, key.c_str(), value.data(), static_cast<std::size_t>(size), 0) == 0;
    if (!is_copied && name.starts_with("system.")) return false;
  }
  return true;
}

constexpr const char* open_files = "/proc/self/fd/";

}  // namespace

replacement::replacement(const fs::path& file, writers who) {
  struct stat old{};
  const bool exists = stat(file.c_str(), &old) == 0;
  const fs::path target = final_target(file);
  std::optional<int> shared = names_descriptor(target) ? parse_integer<int>(target.filename().string()) : std::nullopt;
  if (!shared && exists && is_standard_output(old)) shared = STDOUT_FILENO;
  if (shared || (exists && !S_ISREG(old.st_mode))) {
    if (who == writers::others_too) fail("cannot be written: it must be an ordinary file");
    descriptor_ = shared ? dup(*shared) : open(file.c_str(), O_WRONLY | O_CLOEXEC);
    check(descriptor_ >= 0);
    return;
  }
  check(!exists || ::access(file.c_str(), W_OK) == 0);
  target_ = target;

  // A draft that is to replace a file is private until it has been given that file's protections.
  const mode_t mode = exists ? 0600 : 0666;
  // Where the system allows it, the draft has no name until it is whole, so not even a kill leaves litter.
  if (who == writers::this_process && ::access(open_files, X_OK) == 0)
    descriptor_ = open((target_.parent_path() / ".").c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, mode);
  if (descriptor_ < 0)
    name_draft(
        [&](const char* name) { return descriptor_ = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode); });
}

replacement::~replacement() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!draft_.empty()) unlink(draft_.c_str());
}

std::optional<std::string> replacement::commit() {
  if (target_.empty()) {
    check(close(std::exchange(descriptor_, -1)) == 0);
    return std::nullopt;
  }
  check(fsync(descriptor_) == 0);
  if (draft_.empty()) {
    const std::string self = concat(open_files, descriptor_);
    name_draft([&self](const char* name) { return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW); });
  }
  std::string obstacle = take_after_target();
  check(close(std::exchange(descriptor_, -1)) == 0);

  const fs::path whole = std::exchange(draft_, {});  // From here on, it is kept unless it is in place.
  if (obstacle.empty() && rename(whole.c_str(), target_.c_str()) == 0) {
    wait_for_disk(target_.parent_path() / ".");  // Until then, the new name might not survive a power cut.
    return std::nullopt;
  }
  if (obstacle.empty()) obstacle = std::generic_category().message(errno);
  try {
    copy_over(whole, target_);
  } catch (const file_error& problem) {
    throw file_error(concat(problem.what(), "; it is saved beside that file instead, as ", printable(whole.string())),
                     problem.code());
  }
  unlink(whole.c_str());
  return concat(printable(target_.string()), " could not be replaced (", obstacle, "), so it was overwritten in place");
}

/// Tries names beside the target until `create` gives no error.
void replacement::name_draft(const std::function<int(const char*)>& create) {
  static std::atomic<int> serial = 0;
  while (draft_.empty()) {
    const fs::path name = target_.parent_path() / concat(".topolife-", getpid(), '-', ++serial, ".tmp");
    const bool is_made = create(name.c_str()) >= 0;
    check(is_made || errno == EEXIST);
    if (is_made) draft_ = name;
  }
}

std::string replacement::take_after_target() const {
  struct stat old{};
  struct stat fresh{};
  if (stat(target_.c_str(), &old) != 0) return {};
  const bool is_alike = fstat(descriptor_, &fresh) == 0 && fresh.st_uid == old.st_uid && fresh.st_gid == old.st_gid;
  if (!is_alike && fchown(descriptor_, old.st_uid, old.st_gid) != 0) return "its owner would have changed";
  if (!copy_attributes(target_, descriptor_)) return "its access list would have been lost";
  fchmod(descriptor_, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
  return {};
}

bool is_named_gz(const fs::path& file) { return lower_case(file.extension().string()) == ".gz"; }

// zlib does the buffering either way; "T" has it write the bytes as they are.
file_writer::file_writer(const fs::path& file)
    : out_(file, replacement::writers::this_process),
      stream_(gzdopen(dup(out_.descriptor()), is_named_gz(file) ? "wb" : "wbT"), gzclose) {
  check(stream_ != nullptr && gzbuffer(stream_.get(), 1 << 16) == 0);
}

void file_writer::write(std::string_view text) {
  check(gzfwrite(text.data(), 1, text.size(), stream_.get()) == text.size());
}

std::optional<std::string> file_writer::commit() {
  check(gzclose(stream_.release()) == Z_OK);
  return out_.commit();
}

std::optional<std::string> write_file(const fs::path& file, const std::function<void(const text_sink&)>& write) {
  file_writer out(file);
  write([&out](std::string_view text) { out.write(text); });
  return out.commit();
}

}  // namespace topolife::detail
