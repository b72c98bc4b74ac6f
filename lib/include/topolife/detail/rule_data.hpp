#pragma once

#include <topolife/detail/rule_loop.hpp>
#include <topolife/rule_forms.hpp>

#include <any>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace topolife::detail {

struct decision_graph;
using graph_finder = std::function<std::shared_ptr<const decision_graph>(const any_rule&)>;

/// A rule with its types erased. Exactly one of the first three functions is set, unless it is a rule of values.
struct rule_data {
  std::function<any_state(any_state self, int live_neighbours)> by_count;
  std::function<any_state(any_state self, const surroundings& around)> by_neighbourhood;
  std::function<any_rule(const any_space& where)> adapt;
  /// The rule's own loop. Without one, the loop engine calls the rule a cell at a time.
  std::function<bool(const cell_row&)> by_row;

  /// For a rule of values, their type. It then has only `by_row`, whose rows hold them.
  const state_type* values = nullptr;
  /// For a rule of bytes that is written for wider integers: the same rule, of those as values.
  std::function<any_rule()> widen;
  bool has_part_called_by_cell = false;
  /// It, or a part of it, has loops that are vectorised along any run, wherever its cells are from.
  bool prefers_runs = false;
  bool is_positional = false;
  bool gives_bool = false;
  bool takes_points = false;
  bool takes_count = false;  // One that also takes the moment has `by_neighbourhood`, and not `by_count`.
  /// All that it asks of its neighbours is their sum.
  bool takes_sum = false;
  /// It, or a part of it, is `noexcept` and takes a neighbourhood. It then cannot be stopped halfway by an exception.
  bool is_unstoppable = false;
  bool is_timed = false;
  bool is_defined_by_name = false;
  /// See `is_fixed_rule`. For an adaptive rule, it speaks of `adapt`, and not of the rules that this gives.
  bool is_fixed = false;
  std::uint64_t seed = 0;
  /// For a rule that is made of others: the same rule with another seed throughout.
  std::function<any_rule(std::uint64_t seed)> reseed;
  /// Those that it may put a cell to.
  std::vector<std::shared_ptr<const cell_test>> tests;
  /// If it is set, it says all that the rule does.
  std::shared_ptr<const decision_graph> graph;
  /// For a rule that is made of others: its graph, from theirs on a topology. Null if they do not fit together.
  std::function<std::shared_ptr<const decision_graph>(const graph_finder& graph_of)> compose;
  /// The entries of the graphs that it and its parts were given.
  std::size_t size_of_graphs = 0;
  /// How many draws a rule that takes the moment makes, if that is known to be the same for every cell.
  std::optional<std::size_t> draws_a_call;
  /// What it and its parts were made from, where their names do not say all. Only their makers know the types.
  std::vector<std::any> sources;
  /// Rules that are the same code, whatever they capture and however they are seeded, have the same number here.
  std::uint64_t lineage = 0;
  /// How many rules of this type came before it.
  unsigned earlier_of_its_type = 0;
  std::optional<rule_traits> traits;
  std::string name;

  bool is_called_by_cell() const { return !by_row || has_part_called_by_cell; }
};

inline int states_of(const rule_data& rule) { return rule.traits ? rule.traits->states : max_states; }

/// Whether all that it asks of its neighbours is how many are in each state.
inline bool counts_neighbours(const rule_data& rule) {
  return rule.takes_count || (rule.traits && rule.traits->counts_only);
}

/// The rule, and the tables that were made from it for the topology on which it last ran.
class rule_handle;
std::shared_ptr<rule_handle> make_rule_handle(rule_data rule);

const rule_data& data_of(const any_rule& rule);

/// Steps a row by the rule's own loop, if it has one, and gives what that does.
bool apply_to_row(const rule_data& rule, const cell_row& row);

/// For each cell of a row that is to be stepped, whether it passes.
void test_row(const cell_test& test, const row_shape& row, std::span<any_state> passes);

/// Counts the rules that are made from others at run time, as if they were of one type.
unsigned rules_made_before();

}  // namespace topolife::detail
