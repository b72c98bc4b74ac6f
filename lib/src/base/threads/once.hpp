#pragma once

#include <atomic>
#include <concepts>
#include <mutex>
#include <optional>

namespace topolife::detail {

/// A value that the first thread to need it computes. If that throws, the next caller tries again.
template <std::move_constructible T>
class once {
 public:
  template <std::invocable Make>
  const T& get(const Make& make) const {
    if (const T* ready = ready_.load(std::memory_order_acquire)) return *ready;
    const std::scoped_lock lock(mutex_);
    if (!value_) ready_.store(&value_.emplace(make()), std::memory_order_release);
    return *value_;
  }

  /// Null until it has been computed.
  const T* peek() const { return ready_.load(std::memory_order_acquire); }

 private:
  mutable std::mutex mutex_;
  mutable std::optional<T> value_;
  mutable std::atomic<const T*> ready_ = nullptr;
};

}  // namespace topolife::detail
