#pragma once

#include <topolife/detail/rule_diagram.hpp>
#include <topolife/state.hpp>

#include "rule/tree_learner.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace topolife::detail {

/// A rule as data. States that look alike to neighbours form a *group*, and group 0 looks empty. What a cell sees is a
/// number of `digits` digits in base `radix`: the count of each group but 0, or else the group of each neighbour.
struct rule_table {
  using entry = std::int16_t;

  /// Marks what cannot occur, which a circuit may answer as it likes.
  static constexpr entry never = -1;

  int states = 2;
  int groups = 1;  // Not counting group 0.
  std::array<std::uint8_t, max_states> group_of{};
  bool by_counts = true;
  std::size_t radix = 0;  // A count from `radix - 1` up has the one entry.
  std::size_t digits = 0;

  /// Indexed by `self * width() + what the cell sees`. Only arrangements on a stencil of two classes have a second
  /// list.
  std::array<std::vector<entry>, 2> next;

  /// A rule that has no table of those kinds may have a tree instead. Of the rest, only `states` and
  /// `group_of` are then set, and a state's group is the state that it looks like. A branch that is not known gives the
  /// last state.
  std::optional<rule_tree> tree;
  std::vector<std::shared_ptr<const cell_test>> tests;  // Those that the tree's questions point to.

  /// Or the rule may have come with a diagram, and then only `states` is set.
  std::shared_ptr<const rule_diagram> diagram;

  std::size_t width() const { return next[0].size() / static_cast<std::size_t>(states); }

  /// For a table of one count.
  any_state at(any_state self, std::size_t count) const {
    return static_cast<any_state>(next[0][(self * radix) + std::min(count, radix - 1)]);
  }
  bool has_one_count() const { return !tree && !diagram && by_counts && groups == 1; }

  friend bool operator==(const rule_table&, const rule_table&) = default;
};

/// Whether a neighbour in this state adds to a count, which is of a group or of all that are live.
inline bool is_counted(const rule_table& table, const question& asked, std::size_t state) {
  return asked.what == question::kind::live ? table.group_of[state] != 0 : table.group_of[state] == asked.subject;
}

using table_ptr = std::shared_ptr<const rule_table>;

/// A table, or why there is none.
struct tabulation {
  table_ptr table;
  std::string_view obstacle{};
};

class bound_rule;

/// A tree as a table for worlds of so many states.
table_ptr table_of(rule_tree tree, const bound_rule& rule, int states);

/// The rule's topology must be a lattice or finite.
tabulation tabulate(const bound_rule& rule);

}  // namespace topolife::detail
