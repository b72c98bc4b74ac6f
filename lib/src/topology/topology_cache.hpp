#pragma once

#include <topolife/detail/topology_data.hpp>

#include "once.hpp"

#include <array>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace topolife::detail {

class layout;
class stepper;
struct rule_table;

/// What is worked out about a topology when it is first needed, and kept for every world on it.
class topology_cache {
 public:
  const std::vector<any_point>& offsets(const lattice& grid, bool odd) const {
    return offsets_[odd ? 1 : 0].get([&] { return grid.stencil().offsets(grid.dimensions(), odd); });
  }

  /// Where each cell's bit lies, if the topology is finite.
  once<std::shared_ptr<const detail::layout>> layout;

  /// The steppers of the last few rules, so that a loop which names its rule afresh each time compiles it once.
  std::mutex steppers_mutex;
  std::vector<std::pair<std::shared_ptr<const rule_table>, std::shared_ptr<const stepper>>> steppers;

 private:
  std::array<once<std::vector<any_point>>, 2> offsets_;
};

/// The offsets that apply at one cell of a lattice.
inline const std::vector<any_point>& offsets_at(const topology_data& topology, std::span<const coordinate> cell) {
  const lattice& grid = topology.require_lattice("looking in a direction");
  return topology.cache->offsets(grid, grid.stencil().is_odd(cell));
}

}  // namespace topolife::detail
