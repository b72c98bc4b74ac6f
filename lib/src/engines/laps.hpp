#pragma once

#include <topolife/error.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace topolife::detail {

/// Notices when a finite world has come back to an earlier state, so that whole laps of the cycle can be skipped. As
/// in Brent's method, each world is compared with a marker that moves up after ever longer stretches.
class lap_finder {
 public:
  /// A marker is a copy of the world. A short run should not pay for one, nor a vast world unless the run is very long.
  explicit lap_finder(std::size_t cells = 0) : shortest_run_(cells > (1 << 25) ? 1 << 16 : 1 << 10) {}

  /// Call after each leap of `taken` steps. Gives how many of the `remaining` steps are whole laps. A lap is a
  /// multiple of the rule's period.
  template <std::predicate Matches, std::invocable Mark>
  std::int64_t laps_in(std::int64_t taken, std::int64_t remaining, std::int64_t period, const Matches& matches_marker,
                       const Mark& leave_marker) {
    if (period == 0) return 0;
    since_marker_ += taken;
    if (has_marker_ && (period == 1 || since_marker_ % period == 0) && matches_marker()) {
      has_marker_ = false;
      return remaining - (remaining % since_marker_);
    }
    if (since_marker_ >= stretch_ && remaining >= shortest_run_) {
      try {
        leave_marker();
        has_marker_ = true;
      } catch (const limit_error&) {
        has_marker_ = false;  // Without room for one, the run simply goes the long way.
      }
      stretch_ *= 2;
      since_marker_ = 0;
    }
    return 0;
  }

 private:
  std::int64_t shortest_run_;
  std::int64_t stretch_ = 64;
  std::int64_t since_marker_ = 0;
  bool has_marker_ = false;
};

}  // namespace topolife::detail
