// METIS: a line of counts, and then a line of neighbours for each node, which is blank if it has none.
#include "bytes/fields.hpp"
#include "graphs/graph_formats.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

struct metis_header {
  std::int64_t nodes;
  std::int64_t edges;
  /// How many stand before each node's neighbours: its size and its weights.
  std::size_t node_values;
  bool has_weights;
};

/// "NODES EDGES", and perhaps three flags, for sizes, node weights and edge weights, and the number of node weights.
std::optional<metis_header> metis_header_in(std::string_view line) {
  constexpr std::size_t longest = 200;
  if (line.size() > longest) return std::nullopt;
  const std::vector<std::string_view> words = words_of(line);
  if (words.size() < 2 || words.size() > 4) return std::nullopt;
  const auto nodes = parse_integer<int>(words[0]);
  const auto edges = parse_integer<std::uint32_t>(words[1]);
  const std::string_view flags = words.size() > 2 ? words[2] : "0";
  const auto node_weights = parse_integer<std::uint16_t>(words.size() > 3 ? words[3] : "1");
  if (nodes.value_or(0) < 1 || !edges || flags.size() > 3 || !consists_of(flags, "01") || !node_weights)
    return std::nullopt;
  const auto has_flag = [flags](std::size_t from_end) {
    return from_end < flags.size() && flags[flags.size() - 1 - from_end] == '1';
  };
  const std::size_t sizes = has_flag(2) ? 1 : 0;
  const std::size_t weights = has_flag(1) ? std::max<std::size_t>(*node_weights, 1) : 0;
  return metis_header{*nodes, *edges, sizes + weights, has_flag(0)};
}

bool next_metis_line(line_reader& lines) {
  while (lines.next()) {
    if (!trimmed(lines.line()).starts_with('%')) return true;
  }
  return false;
}

/// This is all that most lists of edges need to be told apart, so it is checked first.
std::optional<std::string> fault_in_line_count(line_reader lines, std::int64_t nodes) {
  std::int64_t count = 0;
  while (next_metis_line(lines)) {
    if (++count > nodes && !trimmed(lines.line()).empty())
      return concat("line ", lines.number(), ": METIS has a line for each node, and the header gives only ", nodes);
  }
  // A last line that is blank may have lost its end.
  if (count + 1 >= nodes) return std::nullopt;
  return concat("METIS has a line for each of its ", nodes, " nodes, but there are ", count, ", so it was cut short");
}

struct metis_link {
  std::pair<int, int> ends;
  stated_weight weight;
};

struct metis_graph {
  metis_header header;
  budgeted_vector<metis_link> links{"the graph's edges"};
};

void require_each_edge_twice(const metis_graph& found) {
  budgeted_vector<std::pair<int, int>> sorted("the graph's edges");
  for (const metis_link& link : found.links) sorted.push_back(link.ends);
  std::ranges::sort(sorted);
  for (const auto& [ends, weight] : found.links) {
    if (!std::ranges::binary_search(sorted, std::pair(ends.second, ends.first))) {
      fail("line ", weight.line, ": METIS lists an edge at both its ends, but node ", ends.second + 1,
           " does not list node ", ends.first + 1);
    }
  }
  if (std::ssize(sorted) != 2 * found.header.edges) {
    fail("METIS lists each of its ", counted(found.header.edges, "edge"), " at both ends, but there are ",
         counted(std::ssize(sorted), "end"));
  }
}

metis_graph parse_metis(std::string_view text) {
  line_reader lines(text);
  const std::optional<metis_header> header = metis_header_in(next_data_line(lines, "%"));
  if (!header) fail("METIS starts with the numbers of nodes and of edges, not ", quote(lines.line()));
  if (const auto fault = fault_in_line_count(lines, header->nodes)) fail(*fault);
  metis_graph found{*header};
  const std::size_t stride = header->has_weights ? 2 : 1;
  for (int node = 0; node < header->nodes && next_metis_line(lines); ++node) {
    const std::vector<std::string_view> words = words_of(lines.line());
    if (words.size() < header->node_values || (words.size() - header->node_values) % stride != 0)
      lines.refuse(quote(lines.line()), " lacks a weight that the METIS header promises");
    for (std::size_t place = header->node_values; place < words.size(); place += stride) {
      const auto other = static_cast<int>(node_in(lines, words[place], header->nodes) - 1);
      found.links.push_back({{node, other}, {header->has_weights ? words[place + 1] : "", lines.number()}});
    }
  }
  require_each_edge_twice(found);
  return found;
}

}  // namespace

bool has_metis_header(std::string_view text) {
  line_reader lines(text);
  return metis_header_in(next_data_line(lines, "%")).has_value();
}

std::optional<std::string> fault_as_metis(std::string_view text) {
  try {
    parse_metis(text);
    return std::nullopt;
  } catch (const limit_error&) {
    throw;
  } catch (const error& fault) {
    return fault.what();
  }
}

void read_metis(std::string_view text, graph_draft& graph) {
  const metis_graph found = parse_metis(text);
  if (found.header.node_values != 0) graph.warn("the nodes' own sizes or weights were left out");
  graph.numbered_nodes("", found.header.nodes);
  for (const auto& [ends, weight] : found.links) graph.edge(ends.first, ends.second, weight);
}

}  // namespace topolife::detail
