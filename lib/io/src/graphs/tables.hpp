#pragma once

#include "graphs/graph_draft.hpp"
#include "graphs/table_rows.hpp"

#include <array>

// The shapes that a bare table may have. Each function is given the table before its first row.
namespace topolife::detail {

/// False if the table has another shape, and then nothing is added to the graph; `is_known` rules that out.
bool read_adjacency_matrix(const table_rows& start, bool is_known, graph_draft& graph);

/// Whether a table is a list of each node's neighbours.
enum class list_likeness : std::uint8_t { none, possible, likely, marked };

list_likeness likeness_to_lists(const table_rows& start);
void read_adjacency_list(const table_rows& start, graph_draft& graph);

/// The columns of an edge's two ends, from 0.
using end_columns = std::array<std::size_t, 2>;

inline constexpr end_columns first_two_columns{0, 1};

/// As R and pandas head the column that numbers the rows.
inline bool names_an_index(std::string_view name) { return name.empty() || name == "Unnamed: 0"; }

/// Where the edges are in a table that has one a row.
struct edge_layout {
  /// Just before the first edge.
  table_rows rows;
  end_columns ends = first_two_columns;
  /// Whether the user or the header left no doubt about `ends`.
  bool is_certain = false;
  /// Of each column; empty if there is no header.
  std::vector<std::string> names{};
};

edge_layout find_edge_layout(const table_rows& start, const graph_reading& reading, graph_draft& graph);
void read_edge_list(const table_rows& start, const graph_reading& reading, list_likeness likeness, graph_draft& graph);

}  // namespace topolife::detail
