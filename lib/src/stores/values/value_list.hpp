#pragma once

#include <topolife/detail/cell_index.hpp>

#include "stores/values/value_store.hpp"

namespace topolife::detail {

/// A world of values as a hash table: any type of cell, at a cost that follows the population.
class value_list final : public value_store {
 public:
  /// Every cell is like the background.
  value_list(topology_ptr topology, const any_value& usual)
      : value_store(std::move(topology), usual), states_(usual.type()) {}

  std::span<const any_cell> live_cells() const { return cells_.cells(); }
  const any_state* state_of(const any_cell& cell) const;

  void read(std::span<const any_cell> cells, any_state* states) const override;
  void for_each_value(const value_visitor& visit) const override;
  void for_each_stretch(const stretch_visitor& visit) const override { visit(states_[0], cells_.size()); }
  store_ptr with_values(std::span<const placed_value> changes) const override;

  /// For a list that no world has yet.
  void set(const any_cell& cell, const any_state* state);

 private:
  cell_index cells_{"the list of live cells"};
  value_buffer states_;
};

/// `cells`, itself if it is a list already.
std::shared_ptr<const value_list> as_value_list(const store_ptr& cells);

}  // namespace topolife::detail
