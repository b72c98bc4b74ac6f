#pragma once

#include <topolife/detail/topology_data.hpp>

#include "base/memory/cache.hpp"
#include "base/threads/once.hpp"

namespace topolife::detail {

struct stencil_size {
  double neighbours;
  /// The cells in the box around them.
  double box;
};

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

  const stencil_size& size_of_stencil(const lattice& grid) const {
    return stencil_size_.get([&grid] {
      stencil_size size{static_cast<double>(grid.stencil().size(grid.dimensions())), 1};
      for (std::size_t number = 0; number < grid.dimensions(); ++number) {
        const coordinate side = (2 * grid.stencil().reach(number)) + 1;
        const coordinate length = grid.axes()[number].length;
        size.box *= static_cast<double>(length == 0 ? side : std::min(side, length));
      }
      return size;
    });
  }

  /// A bare function names no cell, so one that a world has listed is kept, for trying rules on.
  void note_cell(const any_cell& cell) const {
    known_cell_.get([&cell] { return cell; });
  }

  /// Null if none has been noted.
  const any_cell* known_cell() const { return known_cell_.peek(); }

 private:
  once<std::vector<std::vector<any_point>>> offsets_;  // For each class.
  once<stencil_size> stencil_size_;
  once<any_cell> known_cell_;
};

}  // namespace topolife::detail
