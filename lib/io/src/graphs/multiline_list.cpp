// NetworkX's multiline adjacency list: a node and a count, and then a row for each of so many neighbours.
#include "graphs/graph_formats.hpp"
#include "graphs/table_rows.hpp"

namespace topolife::detail {
namespace {

/// Nothing if the row is not a node and a count.
std::optional<std::uint32_t> count_of_neighbours(const table_rows& row) {
  const std::span<const std::string_view> fields = row.values();
  if (fields.size() != 2 || fields[0].empty() || row.has_attributes()) return std::nullopt;
  return parse_integer<std::uint32_t>(fields[1]);
}

}  // namespace

/// No other table has one name before its attributes. Without attributes, every count must fit, and some node must
/// start two rows, which it would not in an ordinary adjacency list.
bool is_multiline_list(std::string_view text) {
  std::vector<std::string> ignored;
  graph_draft starters(topologies::edges_are::undirected, ignored);
  std::size_t rows_seen = 0;
  bool has_neighbours = false;
  std::uint32_t left = 0;
  for (table_rows rows(text, false); rows.next(); ++rows_seen) {
    if (left == 0) {
      const std::optional<std::uint32_t> count = count_of_neighbours(rows);
      if (!count) return false;
      left = *count;
    } else {
      if (rows.values().size() != 1) return false;
      if (rows.has_attributes()) return true;
      has_neighbours = true;
      --left;
    }
    starters.node(rows.fields().front());
  }
  return has_neighbours && left == 0 && starters.node_count() < rows_seen;
}

void read_multiline_list(std::string_view text, graph_draft& graph) {
  for (table_rows rows(text, false); rows.next();) {
    const std::optional<std::uint32_t> count = count_of_neighbours(rows);
    if (!count) rows.refuse("a multiline list should have a node and its number of neighbours, not ", rows.quoted());
    const int owner = graph.node(rows.fields().front());
    const std::size_t line = rows.line();
    for (std::uint32_t done = 0; done < *count; ++done) {
      if (!rows.next())
        fail("line ", line, ": fewer than ", counted(*count, "neighbour"), " follow, so the file was cut short");
      const std::span<const std::string_view> fields = rows.values();
      if (fields.size() != 1 || fields[0].empty())
        rows.refuse("line ", line, " promises ", counted(*count, "neighbour"), ", one a line, but this is ",
                    rows.quoted());
      graph.edge(owner, graph.node(fields[0]), {rows.weight_attribute(), rows.line()});
    }
  }
}

}  // namespace topolife::detail
