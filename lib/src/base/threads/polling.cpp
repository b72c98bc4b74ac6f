#include <topolife/polling.hpp>

#include "base/threads/interruption.hpp"

#include <ctime>
#include <utility>

namespace topolife {
namespace {

thread_local polling* innermost_polling = nullptr;

/// Right to a few milliseconds, and several times as quick to read as the standard clocks.
std::chrono::nanoseconds rough_time() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
  return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
}

}  // namespace

polling::polling(std::function<void()> poll, std::chrono::milliseconds interval)
    : poll_(std::move(poll)),
      interval_(interval),
      due_(rough_time() + interval),
      outer_(std::exchange(innermost_polling, this)) {}

polling::~polling() { innermost_polling = outer_; }

void polling::poll_if_due() {
  polling* const own = innermost_polling;
  if (own == nullptr || own->is_calling_ || rough_time() < own->due_) return;
  const detail::interruptible shield(nullptr);  // The function may use the library.
  own->is_calling_ = true;
  try {
    own->poll_();
  } catch (...) {
    own->is_calling_ = false;
    throw;
  }
  own->is_calling_ = false;
  own->due_ = rough_time() + own->interval_;
}

}  // namespace topolife
