#pragma once

#include "stores/state_array.hpp"
#include "stores/values/value_store.hpp"

namespace topolife::detail {

/// A finite world, as a value for each cell.
class value_array final : public value_store {
 public:
  /// It fills the margins.
  static std::shared_ptr<const value_array> sealing(topology_ptr topology, state_array cells);
  /// The array must be sealed.
  value_array(topology_ptr topology, state_array cells);

  const state_array& cells() const { return cells_; }

  void read(std::span<const any_cell> cells, any_state* states) const override;
  void for_each_value(const value_visitor& visit) const override;
  void for_each_stretch(const stretch_visitor& visit) const override;
  store_ptr with_values(std::span<const placed_value> changes) const override;
  bool has_same_values(const value_store& other) const override;
  double cells_held() const override { return static_cast<double>(topology()->numbering->slots()); }

 private:
  state_array cells_;
};

/// Takes where some cells that are side by side start in the array, and how many they are.
using place_visitor = std::function<void(std::size_t index, std::size_t count)>;

/// Goes through the places of all the cells, in their order.
void for_each_place(const topology_data& topology, const array_layout& places, const place_visitor& visit);

/// The same in any order, which is quicker.
void for_each_place_unordered(const topology_data& topology, const array_layout& places, const place_visitor& visit);

/// `cells`, on a finite topology, itself if it is an array already.
std::shared_ptr<const value_array> as_value_array(const store_ptr& cells);

}  // namespace topolife::detail
