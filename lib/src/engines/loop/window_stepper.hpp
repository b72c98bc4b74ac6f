#pragma once

#include "engines/loop/runners.hpp"
#include "engines/loop/stencil_sums.hpp"
#include "stores/patch_grid.hpp"

namespace topolife::detail {

struct directions_by_class;

/// A box of a lattice's cells in one array, in which every cell finds its neighbours at the same distances.
class cell_window {
 public:
  explicit cell_window(const state_type& type) : size_of_state_(type.size) {}

  /// Its cells then hold anything.
  void reshape(const cuboid& box);

  const cuboid& box() const { return box_; }
  any_state* at(const triple& cell) { return &states_[box_.index_of(cell) * size_of_state_]; }
  const any_state* at(const triple& cell) const { return &states_[box_.index_of(cell) * size_of_state_]; }
  any_state* data() { return states_.data(); }
  std::span<const any_state> all() const { return {states_.data(), box_.size() * size_of_state_}; }

 private:
  std::size_t size_of_state_;
  cuboid box_;
  budgeted_vector<any_state> states_{"a box of cells"};
};

/// Steps part of a window.
class window_stepper {
 public:
  /// It suits a `patch_grid`, and the cells of a row are of one class.
  static bool suits(const lattice& grid);

  explicit window_stepper(const bound_rule& rule);

  /// Writes the cells of `wanted`, whose neighbours must all be in the window, into an array of the cells of `target`.
  void step(const cell_window& now, const cuboid& wanted, const cuboid& target, any_state* next,
            std::int64_t generation);

  /// Steps all but the rim of a window into another of the same box. The live cells must be twice the stencil's reach
  /// from its edge, and the background must be steady.
  void step_inside(const cell_window& now, cell_window& next, std::int64_t generation);

 private:
  /// Makes the row one of the class of this cell.
  void link_row(cell_row& row, const cuboid& window, const any_cell& cell);
  cell_row first_row(const cell_window& now, const any_cell& first);
  bool do_rows_differ() const;

  const bound_rule& rule_;
  const topology_data& topology_;
  const stencil& shape_;
  patch_grid grid_;
  std::shared_ptr<const directions_by_class> directions_;
  row_timer timer_;
  std::optional<row_summer> summer_;
  budgeted_vector<any_state> looks_{"a box of cells"};
  std::vector<array_link> links_;
};

}  // namespace topolife::detail
