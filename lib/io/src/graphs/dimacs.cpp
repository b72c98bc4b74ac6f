// DIMACS: a line that states the problem, and then an edge a line.
#include "graphs/graph_formats.hpp"

namespace topolife::detail {

void read_dimacs(std::string_view text, graph_draft& graph) {
  line_reader lines(text);
  const line_words problem = next_words(lines, "c");
  if (problem[1] == "cnf") lines.refuse("this is a formula in DIMACS, not a graph");
  const std::int64_t nodes = number_between(lines, problem[2], 1, most_graph_nodes, "the number of nodes");
  const std::int64_t stated = number_between(lines, problem[3], 0, nodes * nodes * 2, "the number of edges");
  graph.numbered_nodes("", nodes);
  std::int64_t edges = 0;
  for (line_words words; !(words = next_words(lines, "cnvdx")).empty(); ++edges) {
    const std::size_t first = is_digit(words[0][0]) ? 0 : 1;
    if (first == 1 && words[0] != "e" && words[0] != "a")
      lines.refuse("an edge starts with e or a, but this is ", quote(lines.line()));
    require_words(lines, words, first + 2);
    graph.leave_out(words, first + 3, lines.number());
    graph.edge(static_cast<int>(node_in(lines, words[first], nodes) - 1),
               static_cast<int>(node_in(lines, words[first + 1], nodes) - 1), weight_in(lines, words, first + 2),
               words[0] == "a" ? stated_way::one_way : stated_way::both_ways);
  }
  graph.check_edge_count(stated, edges);
}

}  // namespace topolife::detail
