#pragma once

#include <topolife/detail/decision_graph.hpp>

#include <string_view>

namespace topolife::detail {

/// A rule's whole graph, or why there is none.
struct tabulation {
  graph_ptr graph;
  std::string_view obstacle{};
};

class bound_rule;

/// The rule's topology must be a lattice or finite.
tabulation tabulate(const bound_rule& rule);

}  // namespace topolife::detail
