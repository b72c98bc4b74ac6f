#pragma once

#include <topolife/detail/topology_data.hpp>

#include "base/cache.hpp"
#include "base/once.hpp"

namespace topolife::detail {

/// What is worked out about a topology when it is first needed, and kept for every world on it.
class topology_cache : public cache {
 public:
  const std::vector<any_point>& offsets(const lattice& grid, std::span<const coordinate> cell) const {
    const auto list_all = [&grid] {
      std::vector<std::vector<any_point>> lists;
      while (lists.size() < grid.stencil().classes()) {
        lists.push_back(grid.stencil().offsets_of_class(grid.dimensions(), lists.size()));
      }
      return lists;
    };
    return offsets_.get(list_all)[grid.stencil().class_of(cell)];
  }

  /// A bare function names no cell, so one that a world has listed is kept, for trying rules on.
  void note_cell(const any_cell& cell) const {
    known_cell_.get([&cell] { return cell; });
  }

  /// Null if none has been noted.
  const any_cell* known_cell() const { return known_cell_.peek(); }

 private:
  once<std::vector<std::vector<any_point>>> offsets_;  // For each class.
  once<any_cell> known_cell_;
};

/// The offsets that apply at one cell of a lattice.
inline const std::vector<any_point>& offsets_at(const topology_data& topology, std::span<const coordinate> cell) {
  const lattice& grid = topology.require_lattice("looking in a direction");
  return topology.cache->offsets(grid, cell);
}

}  // namespace topolife::detail
