#pragma once

#include <topolife/point.hpp>

#include <atomic>
#include <numeric>

namespace topolife::detail {

/// The least number of generations that is a multiple of both. 0 stands for never, as it does for one too large to use.
constexpr std::int64_t common_period(std::int64_t one, std::int64_t other) {
  if (one == 0 || other == 0 || one / std::gcd(one, other) > coordinate_limit / other) return 0;
  return std::lcm(one, other);
}

/// What a rule has asked about time, in all its calls so far. If a world comes back after a multiple of the period, and
/// the period is still the same, then nothing that the rule asked on the way can tell the second lap from the first.
class rule_clock {
 public:
  /// 0 once the rule has drawn, or asked for the generation.
  std::int64_t period() const { return period_.load(std::memory_order_relaxed); }
  bool has_told_generation() const { return has_told_generation_.load(std::memory_order_relaxed); }

  void note_period(std::int64_t asked) {
    std::int64_t known = period();
    while (known != 0 && (asked == 0 || known % asked != 0) &&
           !period_.compare_exchange_weak(known, common_period(known, asked)))
      continue;
  }

  void note_generation() {
    note_period(0);
    has_told_generation_.store(true, std::memory_order_relaxed);
  }

 private:
  std::atomic<std::int64_t> period_ = 1;
  std::atomic<bool> has_told_generation_ = false;
};

}  // namespace topolife::detail
