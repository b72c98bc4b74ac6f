#pragma once

#include <topolife/detail/topology_data.hpp>

#include "base/cache.hpp"
#include "base/once.hpp"

#include <array>

namespace topolife::detail {

/// What is worked out about a topology when it is first needed, and kept for every world on it.
class topology_cache : public cache {
 public:
  const std::vector<any_point>& offsets(const lattice& grid, bool odd) const {
    return offsets_[odd ? 1 : 0].get([&] { return grid.stencil().offsets(grid.dimensions(), odd); });
  }

  /// A bare function names no cell, so one that a world has listed is kept, for trying rules on.
  void note_cell(const any_cell& cell) const {
    known_cell_.get([&cell] { return cell; });
  }

  /// Null if none has been noted.
  const any_cell* known_cell() const { return known_cell_.peek(); }

 private:
  std::array<once<std::vector<any_point>>, 2> offsets_;
  once<any_cell> known_cell_;
};

/// The offsets that apply at one cell of a lattice.
inline const std::vector<any_point>& offsets_at(const topology_data& topology, std::span<const coordinate> cell) {
  const lattice& grid = topology.require_lattice("looking in a direction");
  return topology.cache->offsets(grid, grid.stencil().is_odd(cell));
}

}  // namespace topolife::detail
