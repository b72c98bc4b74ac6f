#pragma once

#include <topolife/detail/row_moment.hpp>

#include "rule/bound_rule.hpp"
#include "stores/values/value_store.hpp"

namespace topolife::detail {

/// Gathers cells from anywhere into rows for a rule of values. Each is given with its place in an array of states, and
/// the places of its neighbours.
class cell_batch {
 public:
  /// A trial says how the rule's draws and tests fall.
  explicit cell_batch(const bound_rule& rule, space_trial* trial = nullptr);

  /// The array, the cells and their results must stay where they are until `flush`.
  void begin(const any_state* states, std::int64_t generation);
  void add(const any_cell& cell, std::size_t place, std::span<const array_link> links, std::span<const double> weights,
           any_state* result);
  void flush();

  /// All three, for one cell whose state is followed by its neighbours'.
  void step_one(const any_cell& cell, const value_buffer& states, std::int64_t generation, any_state* result);

 private:
  static constexpr const char* purpose = "a row of cells";

  void give_moment(row_shape& row);
  void list_cells(row_shape& row);

  const bound_rule& rule_;
  space_trial* trial_;
  row_moment time_;
  bool lists_cells_;
  const any_state* states_ = nullptr;
  std::int64_t generation_ = 0;

  std::vector<const any_cell*> cells_;
  std::vector<any_state*> results_;
  budgeted_vector<array_link> links_{purpose};
  budgeted_vector<double> weights_{purpose};
  value_buffer selves_;
  value_buffer next_;
  std::vector<any_cell> listed_;
  std::vector<std::uint64_t> groups_;
  std::vector<std::size_t> draw_places_;
};

}  // namespace topolife::detail
