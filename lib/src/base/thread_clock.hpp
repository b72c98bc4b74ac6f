#pragma once

#include <chrono>

namespace topolife::detail {

/// The processor time of the thread that reads it, which stands still while the process is paused or waits its turn.
class thread_clock {
 public:
  /// Seconds since it was made. Asking the system is slow, so this may be as it was some tens of microseconds ago.
  double roughly();
  double exactly();

 private:
  static double ask_system();

  double began_ = ask_system();
  double last_ = 0;
  std::chrono::steady_clock::time_point asked_at_ = std::chrono::steady_clock::now();
};

}  // namespace topolife::detail
