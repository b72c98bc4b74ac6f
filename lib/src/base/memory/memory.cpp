#include <topolife/memory.hpp>

#include "base/memory/expendable.hpp"
#include "base/memory/pages.hpp"
#include "base/memory/system_limits.hpp"
#include "base/text/message.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <utility>

namespace topolife {
namespace {

std::atomic<std::size_t>& budget() {
  static std::atomic<std::size_t> bytes = detail::usable_memory() / 4 * 3;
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

/// Raises a share of the budget from `held` bytes to at least `wanted`, and gives its new size.
std::size_t enlarge_share(std::size_t held, double wanted, std::string_view purpose) {
  const std::size_t limit = memory_budget();
  while (true) {
    std::size_t total = reserved;
    const auto free = static_cast<double>(limit - std::min(limit, total - held));
    if (wanted <= free) {
      // A share that is growing takes a little extra, so that it seldom has to come back here.
      const auto claimed = static_cast<std::size_t>(held == 0 ? wanted : std::min(free, wanted * 1.05));
      if (reserved.compare_exchange_weak(total, total - held + claimed)) return claimed;
    } else if (wanted > static_cast<double>(limit) || !detail::expendable::drop_oldest()) {
      detail::fail<limit_error>(purpose, " would take ", in_units(wanted), " of memory, but only ", in_units(free),
                                " of the budget of ", in_units(static_cast<double>(limit)), " is free");
    }
  }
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

void reservation::claim(double bytes, std::string_view purpose) { bytes_ = enlarge_share(bytes_, bytes, purpose); }

void* allocate_within_budget(std::size_t bytes, const char* purpose) {
  enlarge_share(0, static_cast<double>(bytes), purpose);
  try {
    return bytes < huge_page_bytes ? ::operator new(bytes) : map_pages(bytes);
  } catch (...) {
    reserved -= bytes;
    throw;
  }
}

void deallocate_within_budget(void* block, std::size_t bytes) noexcept {
  if (bytes < huge_page_bytes) {
    ::operator delete(block);
  } else {
    unmap_pages(block, bytes);
  }
  reserved -= bytes;
}

}  // namespace detail
}  // namespace topolife
