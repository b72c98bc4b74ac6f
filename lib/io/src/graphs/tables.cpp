// Tells a bare table by its shape. The shapes that ask most of it are tried first.
#include "graphs/tables.hpp"

#include "graphs/graph_formats.hpp"

namespace topolife::detail {

void read_graph_table(std::string_view text, const graph_reading& reading, graph_draft& graph) {
  using enum topologies::graph_format;
  const table_rows start(text, reading.format != automatic && reading.format != adjacency_list);
  if (reading.format == adjacency_list) return read_adjacency_list(start, graph);
  if (reading.format == matrix) {
    read_adjacency_matrix(start, true, graph);
    return;
  }
  if (reading.format != automatic || reading.columns) return read_edge_list(start, reading, list_likeness::none, graph);

  if (read_adjacency_matrix(start, false, graph)) return;
  if (has_metis_header(text) && !fault_as_metis(text)) {
    graph.warn(
        "the first line gives the counts of the rest, so it was read as METIS; --as edge-list reads each row as an "
        "edge, and --as metis confirms this");
    return read_metis(text, graph);
  }
  const list_likeness likeness = likeness_to_lists(start);
  if (likeness < list_likeness::likely) return read_edge_list(start, reading, likeness, graph);
  if (likeness == list_likeness::likely) {
    graph.warn(
        "each row was read as a node and all its neighbours; --as edge-list reads it as one edge, and --as "
        "adjacency-list confirms this");
  }
  read_adjacency_list(start, graph);
}

}  // namespace topolife::detail
