#pragma once

#include "stores/values/value_array.hpp"
#include "stores/values/value_list.hpp"

namespace topolife::detail {

/// Makes a world of values a cell at a time, in whichever store suits its topology.
class value_writer {
 public:
  /// On a finite topology, a background that is not empty is written into each cell. On an infinite one, it must be
  /// allowed by `can_have_background`.
  value_writer(topology_ptr topology, const any_value& background, double cells_expected);

  /// For a finite topology: whether so many live cells are better held as an array than as a list.
  static bool suits_array(const topology_data& topology, const state_type& type, double live_cells);

  /// The same for a store of values on any topology. It is true of one that is an array.
  static bool suits_array(const store& cells);

  /// The cell must be in the topology.
  void set(const any_cell& cell, const any_state* state);
  store_ptr finish() &&;

 private:
  topology_ptr topology_;
  /// Only one of these is used.
  std::optional<state_array> array_;
  std::shared_ptr<value_list> list_;
};

}  // namespace topolife::detail
