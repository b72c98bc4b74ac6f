#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace server {

/// Requests a stop once so much time has passed, unless it is destroyed first.
class alarm {
 public:
  explicit alarm(std::chrono::seconds delay)
      : sleeper_([this, delay](const std::stop_token& cancelled) {
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any().wait_for(lock, cancelled, delay, [] { return false; });
          ring();
        }) {}

  void ring() { stop_.request_stop(); }
  std::stop_token token() const { return stop_.get_token(); }

 private:
  std::stop_source stop_;
  std::jthread sleeper_;
};

}  // namespace server
