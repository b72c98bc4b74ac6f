#include <topolife/detail/message.hpp>
#include <topolife/memory.hpp>

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <filesystem>
#include <fstream>
#include <limits>
#include <utility>

namespace topolife {
namespace {

/// The tightest limit on the process's control group or any above it.
std::size_t container_limit() {
  std::size_t tightest = std::numeric_limits<std::size_t>::max();
  const auto heed = [&tightest](const std::filesystem::path& file) {
    std::size_t bytes = 0;
    if (std::ifstream(file) >> bytes) tightest = std::min(tightest, bytes);
  };
  heed("/sys/fs/cgroup/memory/memory.limit_in_bytes");
  std::filesystem::path group = "/sys/fs/cgroup";
  heed(group / "memory.max");
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (!line.starts_with("0::/")) continue;
    for (const auto& part : std::filesystem::path(line.substr(4))) heed((group /= part) / "memory.max");
  }
  return tightest;
}

std::size_t usable_memory() {
  auto bytes = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) bytes = std::min<std::size_t>(bytes, limit.rlim_cur);
  }
  return std::min(bytes, container_limit());
}

std::atomic<std::size_t>& budget() {
  static std::atomic<std::size_t> bytes = usable_memory() / 4 * 3;
  return bytes;
}

std::atomic<std::size_t> reserved = 0;

std::string in_units(double bytes) {
  constexpr std::array units{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  std::size_t unit = 0;
  for (; bytes >= 1000 && unit + 1 < units.size(); ++unit) bytes /= 1024;
  std::array<char, 32> digits{};
  std::to_chars(digits.data(), digits.data() + digits.size() - 1, bytes, std::chars_format::general, 3);
  return detail::concat(digits.data(), ' ', units[unit]);
}

}  // namespace

std::size_t memory_budget() { return budget(); }

void set_memory_budget(std::size_t bytes) { budget() = bytes; }

namespace detail {

reservation::reservation(reservation&& other) noexcept : bytes_(std::exchange(other.bytes_, 0)) {}

reservation& reservation::operator=(reservation&& other) noexcept {
  std::swap(bytes_, other.bytes_);
  return *this;
}

reservation::~reservation() {
  if (bytes_ != 0) reserved -= bytes_;
}

void reservation::claim(double bytes, std::string_view purpose) {
  const std::size_t limit = memory_budget();
  std::size_t total = reserved;
  std::size_t claimed = 0;
  do {
    const std::size_t others = total - bytes_;
    const auto free = static_cast<double>(limit - std::min(limit, others));
    if (bytes > free) {
      fail<limit_error>(purpose, " would take ", in_units(bytes), " of memory, but only ", in_units(free),
                        " of the budget of ", in_units(static_cast<double>(limit)), " is free");
    }
    // A share that is growing takes a little extra, so that it seldom has to come back here.
    claimed = static_cast<std::size_t>(bytes_ == 0 ? bytes : std::min(free, bytes * 1.05));
  } while (!reserved.compare_exchange_weak(total, total - bytes_ + claimed));
  bytes_ = claimed;
}

}  // namespace detail
}  // namespace topolife
