#include "base/thread_clock.hpp"

#include <ctime>

namespace topolife::detail {

double thread_clock::ask_system() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + (1e-9 * static_cast<double>(time.tv_nsec));
}

double thread_clock::roughly() {
  constexpr std::chrono::microseconds staleness(50);
  return std::chrono::steady_clock::now() - asked_at_ < staleness ? last_ : exactly();
}

double thread_clock::exactly() {
  asked_at_ = std::chrono::steady_clock::now();
  return last_ = ask_system() - began_;
}

}  // namespace topolife::detail
