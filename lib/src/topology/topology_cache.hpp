#pragma once

#include <topolife/detail/topology_data.hpp>

#include "once.hpp"
#include "rule/rule_table.hpp"

#include <array>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace topolife::detail {

class block_stepper;
class hashlife_memory;
class layout;
class stepper;

/// What was made from the last few rules, so that a loop which names its rule afresh each time pays once.
template <class Product>
class kept_by_table {
 public:
  template <std::invocable Make>
  std::shared_ptr<Product> get(const table_ptr& table, const Make& make) {
    constexpr std::size_t most_kept = 4;
    const std::scoped_lock lock(mutex_);
    for (const auto& [known, product] : kept_) {
      if (known == table || *known == *table) return product;
    }
    if (kept_.size() == most_kept) kept_.erase(kept_.begin());
    return kept_.emplace_back(table, make()).second;
  }

 private:
  std::mutex mutex_;
  std::vector<std::pair<table_ptr, std::shared_ptr<Product>>> kept_;
};

/// What is worked out about a topology when it is first needed, and kept for every world on it.
class topology_cache {
 public:
  const std::vector<any_point>& offsets(const lattice& grid, bool odd) const {
    return offsets_[odd ? 1 : 0].get([&] { return grid.stencil().offsets(grid.dimensions(), odd); });
  }

  /// Where each cell's bit lies, if the topology is finite.
  once<std::shared_ptr<const detail::layout>> layout;

  kept_by_table<const stepper> steppers;
  kept_by_table<const block_stepper> tile_steppers;
  kept_by_table<hashlife_memory> hashlife;

 private:
  std::array<once<std::vector<any_point>>, 2> offsets_;
};

/// The offsets that apply at one cell of a lattice.
inline const std::vector<any_point>& offsets_at(const topology_data& topology, std::span<const coordinate> cell) {
  const lattice& grid = topology.require_lattice("looking in a direction");
  return topology.cache->offsets(grid, grid.stencil().is_odd(cell));
}

}  // namespace topolife::detail
