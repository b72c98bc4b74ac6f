#pragma once

#include <topolife/detail/world_data.hpp>

#include "rule/bound_rule.hpp"

// Whether a world is an earlier one again, in place or shifted along unbounded axes.
namespace topolife::detail {

/// What is kept of a world in order to know it again.
struct sighting {
  std::int64_t generation;
  /// Where its live cells start along each axis on which it could shift, and otherwise zero.
  any_point corner;
  /// Of the cells as they lie from that corner.
  std::uint64_t hash;
};

sighting sight(const world_data& world);

/// Whether `later` has the cells of `earlier`, shifted.
bool is_moved(const world_data& earlier, const world_data& later, const any_point& shift);

/// Whether a world that came back after so many generations, and so shifted, would go on doing so. Off a lattice, that
/// also depends on the links ahead of it, which `course.hpp` follows.
bool would_repeat(const bound_rule& rule, std::int64_t generations, const any_point& shift);

/// The shift by which `later` is such a repeat of `earlier`, if it is one.
std::optional<any_point> shift_between(const world_data& earlier, const world_data& later, const bound_rule& rule);

}  // namespace topolife::detail
