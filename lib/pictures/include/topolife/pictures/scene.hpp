#pragma once

#include <topolife/pictures/style.hpp>
#include <topolife/polygon.hpp>
#include <topolife/world.hpp>

#include <array>
#include <cstddef>
#include <vector>

namespace topolife::detail {

/// A world that is empty just where this one is. It settles where things are drawn, and never their colours.
inline any_world footprint_of(const world_data& world) { return access::face<any_world>(world); }

}  // namespace topolife::detail

// What pictures are made from, for those who draw their own.
namespace topolife::pictures {

/// Where a world's cells lie, in units of its own. In a flat scene y runs downward; in a solid one, upward.
struct scene {
  std::vector<any_cell> cells{};
  /// One for each cell.
  std::vector<polygon> outlines{};
  /// For a graph with no geometry, the pairs of places in `cells` to join with a line.
  std::vector<std::array<std::size_t, 2>> links{};
  bool is_solid = false;
};

/// Every cell of a finite topology or of a lattice's window. Elsewhere, the live cells, those near them, and any that
/// shrink toward a horizon. It heeds the style's size, window and `as_surface`.
scene scene_of(const any_world& w, const style& look = {});

/// Whether `as_surface` can be used: the topology is a bounded lattice of two dimensions with a gluing, and at least
/// four cells round.
bool has_surface(const any_space& topology);

/// The window that a picture of a lattice world shows by default.
any_region window_for(const any_world& w);

/// The share of cells that are not empty in each block of a window, in reading order. A HashLife world is never
/// expanded, so blocks of 128 or more a side may lend a little to those beside them.
std::vector<double> densities(const any_world& w, const any_region& window, const any_point& block);

// The same for any state, since they ask only which cells are empty.

template <regular_cell Cell, cell_state State>
scene scene_of(const world<Cell, State>& w, const style& look = {}) {
  return scene_of(detail::footprint_of(detail::access::data(w)), look);
}

template <regular_cell Cell, cell_state State>
any_region window_for(const world<Cell, State>& w) {
  return window_for(detail::footprint_of(detail::access::data(w)));
}

template <regular_cell Cell, cell_state State>
std::vector<double> densities(const world<Cell, State>& w, const any_region& window, const any_point& block) {
  return densities(detail::footprint_of(detail::access::data(w)), window, block);
}

}  // namespace topolife::pictures
