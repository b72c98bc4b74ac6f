#pragma once

#include "base/cells/cell_map.hpp"
#include "stores/store.hpp"

namespace topolife::detail {

/// The cells that differ from a uniform background.
struct cell_listing {
  any_state background = 0;
  cell_map<any_state> cells{"the list of live cells"};

  any_state at(const any_cell& cell) const {
    const any_state* state = cells.find(cell);
    return state != nullptr ? *state : background;
  }
  void set(const any_cell& cell, any_state state) {
    if (state == background) {
      cells.erase(cell);
    } else {
      cells[cell] = state;
    }
  }
};

cell_listing listing_of(const store& cells);

/// The places of some cells in their list, in the order of `live_cells`.
budgeted_vector<std::uint32_t> order_of_cells(const topology_data& topology, std::span<const any_cell> cells);

/// A world as a hash table: any type of cell, at a cost that follows the population.
class listed_store final : public store {
 public:
  listed_store(topology_ptr topology, cell_listing listing)
      : store(std::move(topology)), listing_(std::move(listing)) {}

  const cell_listing& listing() const { return listing_; }

  any_state at(const any_cell& cell) const override { return listing_.at(cell); }
  any_state background() const override { return listing_.background; }
  std::int64_t population() const override { return static_cast<std::int64_t>(listing_.cells.size()); }
  void for_each(const cell_visitor& visit) const override;
  std::optional<any_state> state_beyond(int states) const override;
  bool equals(const store& other) const override;
  store_ptr with(std::span<const placed_state> changes) const override;

 private:
  cell_listing listing_;
};

}  // namespace topolife::detail
