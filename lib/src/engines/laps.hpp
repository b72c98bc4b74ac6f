#pragma once

#include <concepts>
#include <cstdint>

namespace topolife::detail {

/// Notices when a finite world has come back to an earlier state, so that whole laps of the cycle can be skipped. As
/// in Brent's method, each world is compared with a marker that moves up after ever longer stretches.
class lap_finder {
 public:
  /// Call after each step. Gives how many of the `remaining` steps are whole laps.
  template <std::predicate Matches, std::invocable Mark>
  std::int64_t laps_in(std::int64_t remaining, const Matches& matches_marker, const Mark& leave_marker) {
    ++since_marker_;
    if (has_marker_ && matches_marker()) {
      has_marker_ = false;
      return remaining - (remaining % since_marker_);
    }
    // A marker is a copy of the world, which a short run should not pay for.
    constexpr std::int64_t shortest_run = 1024;
    if (since_marker_ >= stretch_ && remaining >= shortest_run) {
      leave_marker();
      has_marker_ = true;
      stretch_ *= 2;
      since_marker_ = 0;
    }
    return 0;
  }

 private:
  std::int64_t stretch_ = 64;
  std::int64_t since_marker_ = 0;
  bool has_marker_ = false;
};

}  // namespace topolife::detail
