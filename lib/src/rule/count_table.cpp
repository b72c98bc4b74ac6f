#include "rule/count_table.hpp"

namespace topolife::detail {

std::optional<count_table> count_table::of(const decision_graph& graph) {
  const auto counts = std::ranges::count_if(graph.questions, &question::is_count);
  if (counts > 1 || std::ssize(graph.questions) != counts + 1 || graph.asks_presence()) return std::nullopt;

  count_table table;
  const auto states = static_cast<std::size_t>(graph.states);
  for (std::size_t number = 0; number < graph.questions.size(); ++number) {
    if (!graph.questions[number].is_count()) continue;
    table.width = graph.most_branches[number];
    for (std::size_t state = 0; state < states; ++state)
      table.is_counted[state] = graph.counts(graph.questions[number], state) ? 1 : 0;
  }
  require_memory(static_cast<double>(states * table.width), "the rule's table");
  for (std::size_t self = 0; self < states; ++self) {
    for (std::size_t count = 0; count < table.width; ++count)
      table.next.push_back(graph.next([&](const question& asked) { return asked.is_count() ? count : self; }));
  }
  return table;
}

}  // namespace topolife::detail
