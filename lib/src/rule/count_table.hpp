#pragma once

#include <topolife/detail/decision_graph.hpp>

#include <algorithm>
#include <optional>
#include <vector>

namespace topolife::detail {

/// A flat copy of a graph that asks only the cell's state and one count, for the engines that look cells up.
struct count_table {
  /// Nothing if the graph asks anything else, or counts empty neighbours.
  static std::optional<count_table> of(const decision_graph& graph);

  /// 1 for each state that adds to the count.
  std::array<std::uint8_t, max_states> is_counted{};
  /// The entries for each state. A count from `width - 1` up has the last.
  std::size_t width = 1;
  std::vector<any_state> next{};

  any_state at(any_state self, std::size_t count) const { return next[(self * width) + std::min(count, width - 1)]; }
};

}  // namespace topolife::detail
