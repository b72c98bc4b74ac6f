#pragma once

#include <topolife/lattice.hpp>

#include "circuit/grid_view.hpp"
#include "layouts/layout.hpp"

namespace topolife::detail {

/// The layout of a bounded lattice.
class grid_layout : public layout, public grid_view {
 public:
  explicit grid_layout(lattice grid) : grid_(std::move(grid)), extent_(grid_.extent().value_or(any_region{})) {}

  const lattice& grid() const { return grid_; }
  const any_region& extent() const { return extent_; }

 private:
  lattice grid_;
  any_region extent_;
};

/// Folded where the halo is a fair share of the planes, and otherwise flat. It is kept with the topology.
std::shared_ptr<const grid_layout> grid_layout_of(const topology_data& topology);

/// False where the grid is flat and a seam is twisted, as then a circuit has no way to look at a neighbour.
bool suits_circuits(const topology_data& topology);

/// Lays out a topology that is new, for a box that was cut from a larger lattice. It always suits circuits. Where
/// `is_cut_all_round`, what a cell sees across an edge may be any other cell that is near an edge.
std::shared_ptr<const grid_layout> lay_out_box(const topology_data& topology, bool is_cut_all_round);

}  // namespace topolife::detail
