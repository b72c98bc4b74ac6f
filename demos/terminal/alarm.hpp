#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>

namespace terminal {

/// While it lives, its token is signalled once something has happened, or so much time has passed.
class alarm {
 public:
  /// `has_happened` is called from another thread, every few milliseconds.
  explicit alarm(std::function<bool()> has_happened) : has_happened_(std::move(has_happened)) {}
  explicit alarm(std::chrono::seconds delay) : alarm([due = clock::now() + delay] { return clock::now() >= due; }) {}

  void ring() { stop_.request_stop(); }
  std::stop_token token() const { return stop_.get_token(); }

 private:
  using clock = std::chrono::steady_clock;

  std::function<bool()> has_happened_;
  std::stop_source stop_;
  std::jthread listener_{[this](const std::stop_token& is_over) {
    // Unlike a sleep, this wait ends as soon as the alarm is destroyed.
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any nap;
    while (!is_over.stop_requested() && !has_happened_())
      nap.wait_for(lock, is_over, std::chrono::milliseconds(5), [] { return false; });
    ring();
  }};
};

}  // namespace terminal
