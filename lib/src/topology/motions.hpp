#pragma once

#include <topolife/moves.hpp>

#include "topology/lattice_map.hpp"

// What `moved`, `turned` and `mirrored` do to the points of a topology. Each throws if that is not a motion of its
// tiles.
namespace topolife::detail {

struct motion {
  lattice_map map;
  /// A point that it takes past a seam comes in again by the gluing. Otherwise, it has left the topology.
  bool follows_gluing = true;
};

motion moving(const topology_data& topology, const any_point& by);
motion turning(const topology_data& topology, int turns, std::optional<plane_of_turn> axes);
motion mirroring(const topology_data& topology, std::size_t axis);

}  // namespace topolife::detail
