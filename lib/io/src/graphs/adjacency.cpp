// Tables that have a row for each node: a matrix, or lists of neighbours.
#include "bytes/fields.hpp"
#include "graphs/graph_draft.hpp"
#include "graphs/table_rows.hpp"

#include <algorithm>
#include <set>

namespace topolife::detail {
namespace {

/// Nothing if it is no entry of a matrix. Decimal commas are allowed.
std::optional<double> entry_in(std::string_view field) {
  std::string number(field);
  std::ranges::replace(number, ',', '.');
  return parse_entry(number);
}

struct adjacency_matrix {
  /// Empty if the table has none.
  std::vector<std::string> names;
  std::size_t size = 0;
  budgeted_vector<std::pair<int, int>> links{"the graph's edges"};
  /// For each link, if weights are to be read: its entry and its line.
  budgeted_vector<std::pair<double, std::size_t>> weights{"the graph's edges"};
  bool is_binary = true;
  bool has_loops = false;
};

/// A first row of names has an empty corner above the rows' own names, or none at all.
std::optional<adjacency_matrix> matrix_in(table_rows rows, bool has_header, bool has_row_names,
                                          const graph_draft& graph) {
  adjacency_matrix found;
  if (has_header && rows.next()) found.names.assign(rows.fields().begin(), rows.fields().end());
  for (std::size_t row = 0;; ++row) {
    if (!rows.next()) return row == found.size && row > 0 ? std::optional(std::move(found)) : std::nullopt;
    std::span<const std::string_view> entries = rows.fields().subspan(has_row_names ? 1 : 0);
    if (row == 0) found.size = entries.size();
    if (row == 0 && has_row_names && found.names.size() == found.size + 1 && !looks_like_number(found.names.front()))
      found.names.erase(found.names.begin());
    if (entries.size() != found.size || row == found.size || (has_header && found.names.size() != found.size))
      return std::nullopt;
    if (has_row_names && rows.fields().front() != found.names[row]) return std::nullopt;
    for (std::size_t column = 0; column < entries.size(); ++column) {
      const std::optional<double> entry = entry_in(entries[column]);
      if (!entry) return std::nullopt;
      if (*entry == 0) continue;
      found.links.emplace_back(row, column);
      if (graph.reads_weights()) found.weights.emplace_back(*entry, rows.line());
      found.is_binary = found.is_binary && *entry == 1;
      found.has_loops |= row == column;
    }
  }
}

/// As an edge list, most of such a table's edges would lead to the nodes 0 and 1.
void refuse_broken_matrix(table_rows rows) {
  constexpr int enough = 1000;
  const auto is_binary = [](std::string_view field) { return entry_in(field) == 0 || entry_in(field) == 1; };
  int all = 0;
  int like_a_matrix = 0;
  for (; all < enough && rows.next(); ++all) {
    const std::span<const std::string_view> entries = rows.fields().subspan(is_binary(rows.fields().front()) ? 0 : 1);
    if (filled(entries) >= 3 && std::ranges::all_of(entries, is_binary)) ++like_a_matrix;
  }
  if (like_a_matrix >= 2 && 2 * like_a_matrix >= all) {
    fail(
        "this looks like a matrix of 0s and 1s, but it is not square, or its rows and columns have different names; if "
        "it is "
        "a list of edges, say --as edge-list or edge-table");
  }
}

/// What the shape of a table says for its being lists of neighbours.
struct list_evidence {
  bool is_ragged = false;
  /// Every node that is mentioned starts a row.
  bool is_closed = true;
  bool is_mutual = true;
};

/// Nothing if it cannot be: a node starts two rows, or every row is a pair.
std::optional<list_evidence> evidence_in(const table_rows& start) {
  std::vector<std::string> ignored;
  graph_draft owners(topologies::edges_are::undirected, ignored);
  std::set<std::ptrdiff_t> lengths;
  for (table_rows rows = start; rows.next();) {
    const std::size_t known = owners.node_count();
    if (rows.fields().front().empty() || std::cmp_not_equal(owners.node(rows.fields().front()), known))
      return std::nullopt;
    lengths.insert(filled(rows.fields()));
  }
  if (lengths.empty() || *lengths.rbegin() <= 2) return std::nullopt;

  list_evidence found{lengths.size() > 1};
  const std::size_t nodes = owners.node_count();
  budgeted_vector<std::pair<int, int>> links("the graph's edges");
  for (table_rows rows = start; rows.next() && found.is_closed;) {
    for (const std::string_view field : rows.fields().subspan(1)) {
      if (!field.empty()) links.emplace_back(owners.node(rows.fields().front()), owners.node(field));
    }
    found.is_closed = owners.node_count() == nodes;
  }
  std::ranges::sort(links);
  found.is_mutual = found.is_closed && std::ranges::adjacent_find(links) == links.end() &&
                    std::ranges::all_of(links, [&links](auto link) {
                      return std::ranges::binary_search(links, std::pair(link.second, link.first));
                    });
  return found;
}

}  // namespace

bool read_adjacency_matrix(const table_rows& start, bool is_known, graph_draft& graph) {
  std::optional<adjacency_matrix> found = matrix_in(start, true, true, graph);
  const bool is_labelled = found.has_value();
  if (!found) found = matrix_in(start, false, false, graph);
  if (!found) found = matrix_in(start, true, false, graph);
  if (!found && is_known)
    fail("it is not a square table of numbers, with or without the nodes' names above and beside them");
  if (!found) refuse_broken_matrix(start);

  // A few weighted edges may be square by chance.
  constexpr std::size_t widest_edge_list = 4;
  if (!found || (!is_known && found->size < (is_labelled ? 2 : 3))) return false;
  const bool is_doubtful = !is_known && !is_labelled && !found->is_binary && found->size <= widest_edge_list;
  if (is_doubtful && found->has_loops) {
    graph.warn("the table is square, and was read as a list of edges; --as matrix reads it as a matrix");
    return false;
  }
  if (is_doubtful) graph.warn("the table was read as an adjacency matrix; --as edge-list reads each row as an edge");

  for (std::size_t row = 0; row < found->size; ++row)
    graph.node(found->names.empty() ? std::to_string(row) : found->names[row]);
  if (graph.node_count() != found->size) fail("two of the matrix's columns have the same name");
  for (std::size_t link = 0; const auto& [row, column] : found->links) {
    if (graph.reads_weights()) {
      const auto [entry, line] = found->weights[link++];
      graph.edge(row, column, {spell_real(entry), line});
    } else {
      graph.edge(row, column, {});
    }
  }
  return true;
}

bool read_adjacency_list(const table_rows& start, bool is_known, graph_draft& graph) {
  table_rows rows = start;
  const bool has_colons = rows.next() && rows.separator() == table_rows::blanks && rows.fields().front().ends_with(':');
  if (!is_known && !has_colons) {
    const std::optional<list_evidence> evidence = evidence_in(start);
    if (!evidence) return false;
    if (!evidence->is_mutual && !(evidence->is_closed && evidence->is_ragged)) {
      // R's header is a field short, and is in quotation marks.
      if ((evidence->is_ragged && !rows.starts_with_quotation_mark()) || evidence->is_closed)
        graph.warn(
            "each row was read as one edge, from its first two fields; --as adjacency-list reads it as a node and all "
            "its neighbours");
      return false;
    }
    graph.warn(
        "each row was read as a node and all its neighbours; --as edge-list reads it as one edge, and --as "
        "adjacency-list confirms this");
  }
  const auto bare = [has_colons](std::string_view field) {
    return has_colons ? field.substr(0, field.find_last_not_of(":,") + 1) : field;
  };
  for (rows = start; rows.next();) {
    if (bare(rows.fields().front()).empty())
      rows.refuse("a row should start with its node, but this is ", rows.quoted());
    const int owner = graph.node(bare(rows.fields().front()));
    for (const std::string_view field : rows.fields().subspan(1)) {
      if (!bare(field).empty()) graph.edge(owner, graph.node(bare(field)), {"", rows.line()});
    }
  }
  return true;
}

}  // namespace topolife::detail
