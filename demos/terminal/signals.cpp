#include "terminal/signals.hpp"

#include <atomic>
#include <csignal>
#include <cstdint>
#include <ctime>

namespace terminal {
namespace {

constexpr std::int64_t a_second = 1'000'000'000;
constexpr std::int64_t never = -1;

std::atomic<std::int64_t> first_asked_at = never;
std::atomic<bool> has_work_to_lose = true;

std::atomic<int> last_signal = 0;

void end_now() {
  std::signal(last_signal, SIG_DFL);
  std::raise(last_signal);
}

void note_request(int signal) {
  last_signal = signal;
  timespec clock{};
  clock_gettime(CLOCK_MONOTONIC, &clock);
  const std::int64_t now = (clock.tv_sec * a_second) + clock.tv_nsec;
  std::int64_t first = never;
  const bool is_first = first_asked_at.compare_exchange_strong(first, now);
  if (!has_work_to_lose || (!is_first && now - first >= a_second)) end_now();
}

}  // namespace

void defer_ending_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (signal == SIGHUP && action.sa_handler == SIG_IGN) continue;  // It was started by nohup.
    action.sa_handler = note_request;
    action.sa_flags = SA_RESTART;
    sigaction(signal, &action, nullptr);
  }
}

bool was_asked_to_end() { return first_asked_at != never; }

nothing_to_lose::nothing_to_lose() {
  has_work_to_lose = false;
  if (was_asked_to_end()) end_now();
}

nothing_to_lose::~nothing_to_lose() { has_work_to_lose = true; }

}  // namespace terminal
