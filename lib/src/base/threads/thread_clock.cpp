#include "base/threads/thread_clock.hpp"

#include <ctime>
#include <utility>

namespace topolife::detail {

namespace {

thread_local std::function<double()> set_time;

}  // namespace

thread_clock::setting::setting(std::function<double()> seconds) : outer_(std::exchange(set_time, std::move(seconds))) {}

thread_clock::setting::~setting() { set_time = std::move(outer_); }

double thread_clock::now() {
  if (set_time) return set_time();
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + (1e-9 * static_cast<double>(time.tv_nsec));
}

double thread_clock::roughly() {
  constexpr std::chrono::microseconds staleness(50);
  return !set_time && std::chrono::steady_clock::now() - asked_at_ < staleness ? last_ : exactly();
}

double thread_clock::exactly() {
  asked_at_ = std::chrono::steady_clock::now();
  return last_ = now() - began_;
}

}  // namespace topolife::detail
