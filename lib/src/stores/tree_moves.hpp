#pragma once

#include "stores/cell_tree.hpp"
#include "topology/lattice_map.hpp"

// Motions of a tree, at a cost that follows its distinct parts.
namespace topolife::detail {

/// Whether the map only reverses and exchanges axes, and then translates.
bool suits_tree_motion(const lattice_map& map);

/// The result must be in range.
cell_tree moved_tree(const cell_tree& tree, const lattice_map& map);

/// State 1 inside a box, and 0 outside.
cell_tree tree_of_box(const any_region& box);

}  // namespace topolife::detail
