#pragma once

#include "habitat.hpp"

// On a lattice with no edges, an object keeps to a box that moves in a straight line.
namespace topolife::detail {

struct course {
  /// The box that it keeps to for its first period, less `offset`.
  const any_region& range;
  const any_point& offset;
  /// How far it goes in each period.
  const any_point& shift;
  std::int64_t period;
};

/// The last time at which two boxes come within `apart` of each other along every axis. It is 0 if they never do, and
/// infinite if they always will.
double last_meeting(const course& one, const course& other, const any_point& apart);

/// After this, no ship among the objects can meet any other that it has not met before.
std::int64_t time_of_last_meeting(std::span<const sighted_object> objects, const any_point& apart);

}  // namespace topolife::detail
