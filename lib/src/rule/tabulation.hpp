#pragma once

#include <topolife/detail/decision_graph.hpp>

#include <string_view>

namespace topolife::detail {

class tree_learner;

/// A rule's whole graph, or why there is none.
struct tabulation {
  graph_ptr graph;
  std::string_view obstacle{};
  /// If the graph was found by exploring a rule that may change: a quicker way to check it than to explore again.
  std::shared_ptr<const tree_learner> explorer{};
};

class bound_rule;

/// The rule's topology must be a lattice or finite.
tabulation tabulate(const bound_rule& rule);

}  // namespace topolife::detail
