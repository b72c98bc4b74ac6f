#pragma once

#include <topolife/detail/topology_data.hpp>

#include <optional>
#include <vector>

namespace topolife::detail {

/// A cell that stands for all those that a rule which ignores position cannot tell from it.
struct representative {
  any_cell cell;
  std::size_t degree = 0;
  /// On a lattice: its class, and the places in the stencil of the neighbours that exist.
  std::size_t cell_class = 0;
  std::vector<std::size_t> directions{};
};

/// One of each kind; nothing if the topology is infinite and no lattice, or has too many kinds to try.
std::optional<std::vector<representative>> representatives_of(const topology_data& topology);

/// For an endless topology that is no lattice: one cell of each degree that is found near a known cell. None if no cell
/// is known, as for a bare function on which no world has listed one.
std::vector<representative> nearby_representatives(const topology_data& topology);

/// A cell of a lattice, in the middle of each open axis.
any_point middle_cell(const lattice& grid);

/// The most neighbours that a cell of a lattice or a finite topology can have.
std::size_t highest_degree(const topology_data& topology);

}  // namespace topolife::detail
