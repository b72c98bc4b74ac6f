#pragma once

#include "graphs/graph_draft.hpp"
#include "graphs/table_rows.hpp"

// The three things that a table of text can be. Each reader is given the table before its first row.
namespace topolife::detail {

/// False if the table is not a matrix, and then nothing is added to the graph. With `is_known`, that is an error.
bool read_adjacency_matrix(const table_rows& start, bool is_known, graph_draft& graph);
bool read_adjacency_list(const table_rows& start, bool is_known, graph_draft& graph);

void read_edge_list(const table_rows& start, topologies::graph_format format, graph_draft& graph);

}  // namespace topolife::detail
