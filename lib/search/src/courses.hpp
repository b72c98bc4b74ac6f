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

/// The times between which two objects are near. The last is infinite if they always will be.
struct meeting {
  double first;
  double last;
};

/// When two boxes are within `apart` of each other along every axis, if they ever are from now on.
std::optional<meeting> meeting_of(const course& one, const course& other, const any_point& apart);

/// Outside these, no ship among the objects can meet any other in a way that it has not before. Each starts with all
/// of them in their first phases. Nothing if a meeting is too far off to be timed.
std::optional<std::vector<spell>> spells_of_meetings(std::span<const sighted_object> objects, const any_point& apart);

/// Where it is at the start of a spell, if it has met nothing.
sighted_object moved_on(const sighted_object& one, std::int64_t time);

}  // namespace topolife::detail
