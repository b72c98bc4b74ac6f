#include "staged_file.hpp"

#include "base/atomic_file.hpp"
#include "base/message.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

namespace topolife::detail {
namespace {

[[noreturn]] void refuse_writing(int cause) { fail("cannot be written: ", std::generic_category().message(cause)); }

}  // namespace

staged_file::staged_file(const std::filesystem::path& file, std::uint64_t bytes)
    : target_(weakly_canonical(absolute(file))), draft_(target_.string() + ".partial") {
  if (exists(target_) && !is_regular_file(target_)) fail("cannot be written: a checkpoint must be an ordinary file");
  constexpr mode_t anyone = 0666;
  const int descriptor = open(draft_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, anyone);
  if (descriptor < 0) refuse_writing(errno);
  const int cause = fallocate(descriptor, 0, 0, static_cast<off_t>(bytes)) == 0 ? 0 : errno;
  close(descriptor);
  if (cause == 0 || cause == EOPNOTSUPP) return;
  unlink(draft_.c_str());
  refuse_writing(cause);
}

staged_file::~staged_file() { unlink(draft_.c_str()); }

void staged_file::commit() const {
  std::error_code absent;
  if (const std::filesystem::file_status old = status(target_, absent); !absent)
    permissions(draft_, old.permissions(), absent);
  if (rename(draft_.c_str(), target_.c_str()) != 0) refuse_writing(errno);
}

}  // namespace topolife::detail
