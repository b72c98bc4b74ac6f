#pragma once

#include "layouts/flat_layout.hpp"
#include "layouts/folded_layout.hpp"

namespace topolife::detail {

/// Folded where the halo is a fair share of the planes, and otherwise flat. It is kept with the topology.
std::shared_ptr<const grid_layout> grid_layout_of(const topology_data& topology);

/// False where the grid is flat and a seam is twisted, as then a circuit has no way to look at a neighbour.
bool suits_circuits(const topology_data& topology);

/// Lays out a topology that is new, for a box that was cut from a larger lattice. It always suits circuits. Where
/// `is_cut_all_round`, what a cell sees across an edge may be any other cell that is near an edge.
std::shared_ptr<const grid_layout> lay_out_box(const topology_data& topology, bool is_cut_all_round);

}  // namespace topolife::detail
