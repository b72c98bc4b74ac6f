#pragma once

#include <chrono>
#include <functional>

namespace topolife::detail {

/// The processor time of the thread that reads it, which stands still while the process is paused or waits its turn.
class thread_clock {
 public:
  /// While it lives, this thread's clocks read `seconds` in place of the system's time, so that a test can decide a
  /// race.
  class setting {
   public:
    explicit setting(std::function<double()> seconds);
    setting(const setting&) = delete;
    setting& operator=(const setting&) = delete;
    ~setting();

   private:
    std::function<double()> outer_;
  };

  /// Seconds since it was made. Asking the system is slow, so this may be as it was some tens of microseconds ago.
  double roughly();
  double exactly();

 private:
  static double now();

  double began_ = now();
  double last_ = 0;
  std::chrono::steady_clock::time_point asked_at_ = std::chrono::steady_clock::now();
};

}  // namespace topolife::detail
