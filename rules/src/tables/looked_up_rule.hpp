#pragma once

#include <topolife/detail/decision_graph.hpp>
#include <topolife/rule.hpp>

#include <functional>
#include <memory>
#include <span>

namespace topolife::detail {

/// A rule that reads the states at a few offsets, and so runs on any lattice whose stencil has them.
struct looked_up_rule {
  int states = 2;
  /// Each is within one step of the cell, and one of them is the cell itself.
  std::vector<point<2>> order;
  /// It is levelled, and asks about those in turn. If it would be too large it is null, and the rule is `answer`.
  graph_ptr graph;
  std::function<any_state(std::span<const any_state> in_order)> answer{};
  std::string spelling{};
  /// The file that it was read from, if it was.
  std::any source{};

  any_rule on(const any_space& where) const;
  rule_traits traits() const { return {.states = states}; }
  std::string name() const { return spelling; }
};

template <>
inline constexpr bool is_fixed_rule<looked_up_rule> = true;

}  // namespace topolife::detail
