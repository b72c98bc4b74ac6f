#pragma once

#include <unistd.h>

#include <chrono>
#include <cstdint>
#include <functional>
#include <iostream>
#include <string>
#include <utility>

namespace command {

/// On a terminal, a line that is rewritten four times a second.
class progress_line {
 public:
  /// Gives the line for a count, which has risen by `rate` a second.
  using wording = std::function<std::string(std::int64_t count, double rate)>;

  /// The count starts at `first`. Nothing is shown until `delay` has passed.
  progress_line(std::int64_t first, std::chrono::milliseconds delay, wording words)
      : first_(first), words_(std::move(words)), next_(began_ + delay) {}
  progress_line(const progress_line&) = delete;
  progress_line& operator=(const progress_line&) = delete;
  ~progress_line() { clear(); }

  void show(std::int64_t count) {
    if (!is_terminal_ || clock::now() < next_) return;
    next_ = clock::now() + std::chrono::milliseconds(250);
    const std::chrono::duration<double> elapsed = clock::now() - began_;
    std::cerr << "\r\x1b[K" + words_(count, static_cast<double>(count - first_) / elapsed.count());
    is_showing_ = true;
  }

  /// Removes it, before something else is printed.
  void clear() {
    if (std::exchange(is_showing_, false)) std::cerr << "\r\x1b[K";
  }

 private:
  using clock = std::chrono::steady_clock;

  std::int64_t first_;
  wording words_;
  clock::time_point began_ = clock::now();
  clock::time_point next_;
  bool is_terminal_ = isatty(STDERR_FILENO) != 0;
  bool is_showing_ = false;
};

}  // namespace command
