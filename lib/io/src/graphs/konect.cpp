// KONECT: a comment that gives the kind of network, perhaps a second with its sizes, and then an edge a line, with its
// weight and its time if it has them.
#include "graphs/graph_formats.hpp"

#include <algorithm>
#include <array>

namespace topolife::detail {
namespace {

struct konect_sizes {
  std::int64_t edges;
  /// For each of the two columns.
  std::array<int, 2> nodes;
  /// If not, the first number is that of all nodes, and the second is 0.
  bool has_both_sides;
};

std::optional<konect_sizes> konect_sizes_in(std::string_view line) {
  if (!consume(line, "%")) return std::nullopt;
  const line_words words = words_of(line);
  if (words.size() != 2 && words.size() != 3) return std::nullopt;
  const auto edges = parse_integer<std::int64_t>(words[0]);
  const auto first = parse_integer<int>(words[1]);
  const auto second = words.size() == 3 ? parse_integer<int>(words[2]) : std::optional(0);
  if (!edges || !first || !second) return std::nullopt;
  return konect_sizes{*edges, {*first, *second}, words.size() == 3};
}

/// The nodes that have no edge are known only by the sizes.
void add_lone_konect_nodes(const konect_sizes& sizes, bool is_bipartite, bool are_within_sizes, graph_draft& graph) {
  const int most = std::ranges::max(sizes.nodes);
  if (is_bipartite && sizes.has_both_sides) {
    graph.numbered_nodes("a", sizes.nodes[0]);
    graph.numbered_nodes("b", sizes.nodes[1]);
  } else if (!is_bipartite && are_within_sizes) {
    graph.numbered_nodes("", most);
  }
  const std::int64_t stated = is_bipartite ? std::int64_t{sizes.nodes[0]} + sizes.nodes[1] : most;
  if (std::cmp_not_equal(graph.node_count(), stated))
    graph.warn("the file says that it has ", counted(stated, "node"), ", but it has ", graph.node_count());
}

}  // namespace

void read_konect(std::string_view text, graph_draft& graph) {
  line_reader lines(text);
  const std::string kind = lower_case(next_data_line(lines, ""));
  const auto says = [&kind](std::string_view word) { return kind.find(word) != std::string::npos; };
  const bool is_bipartite = says("bip");
  stated_way way = stated_way::unsaid;
  if (says("sym")) way = says("asym") ? stated_way::one_way : stated_way::both_ways;
  if (says("dynamic")) graph.warn("the network changes with time, and every edge that it ever has was taken");

  line_reader second = lines;
  const std::optional<konect_sizes> sizes = konect_sizes_in(next_data_line(second, ""));
  const int most = sizes ? std::ranges::max(sizes->nodes) : 0;
  bool are_within_sizes = true;
  // The two columns of a bipartite network number two different sets of nodes.
  const auto node = [&](char side, std::string_view word) {
    if (is_bipartite) return graph.node(concat(side, node_in(lines, word, most_graph_nodes)));
    const int number = is_digit(word.front()) && word.front() != '0' ? parse_integer<int>(word).value_or(0) : 0;
    are_within_sizes = are_within_sizes && number >= 1 && number <= most;
    return graph.node(word);
  };
  constexpr std::size_t fields_of_an_edge = 4;
  std::int64_t edges = 0;
  for (std::string_view line; !(line = next_data_line(lines, "%#")).empty(); ++edges) {
    const line_words words = words_of(line, " \t,;");
    require_words(lines, words, 2);
    graph.leave_out(words, fields_of_an_edge, lines.number());
    const int from = node('a', words[0]);
    graph.edge(from, node('b', words[1]), weight_in(lines, words, 2), way);
  }
  if (!sizes) return;
  graph.check_edge_count(sizes->edges, edges);
  add_lone_konect_nodes(*sizes, is_bipartite, are_within_sizes, graph);
}

}  // namespace topolife::detail
