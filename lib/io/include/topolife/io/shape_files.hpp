#pragma once

#include <topolife/topologies/graph.hpp>
#include <topolife/topologies/mesh.hpp>

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Graphs and meshes from files.
namespace topolife::topologies {

/// How to read a table of text. Files in the other formats say what they are.
enum class graph_format : std::uint8_t {
  automatic,
  edge_list,       // Every row is an edge.
  edge_table,      // The same, below a row that names the columns.
  adjacency_list,  // A node, and then its neighbours.
  matrix,
  multiline_list,  // NetworkX's: a node and a count, and then a row for each neighbour.
  metis
};

/// The columns of a table that hold an edge's two ends: each a name in the header, or a number from 1.
struct edge_columns {
  std::string from;
  std::string to;
};

/// Under `read`, every edge must have a weight, and one that is listed again must have the same.
enum class weights_are : std::uint8_t { ignored, read };

/// A list of edges or of neighbours, an adjacency matrix, Matrix Market, KONECT, DIMACS, METIS, Pajek, GML or
/// GraphML. Nodes are their labels, as written.
space<std::string> read_graph(const std::filesystem::path& file, edges_are direction = edges_are::undirected);
space<std::string> read_graph(std::istream& in, edges_are direction = edges_are::undirected);

/// The same, perhaps with the file's weights.
space<std::string> read_graph(const std::filesystem::path& file, edges_are direction, weights_are weights);
space<std::string> read_graph(std::istream& in, edges_are direction, weights_are weights);

/// The same, and adds to `warnings` whatever had to be guessed or left out.
space<std::string> read_graph(const std::filesystem::path& file, edges_are direction, graph_format format,
                              std::vector<std::string>& warnings, weights_are weights = weights_are::ignored);
space<std::string> read_graph(std::istream& in, edges_are direction, graph_format format,
                              std::vector<std::string>& warnings, weights_are weights = weights_are::ignored);

/// The same for a table of edges whose ends are in these columns.
space<std::string> read_graph(const std::filesystem::path& file, edges_are direction, graph_format format,
                              const edge_columns& columns, std::vector<std::string>& warnings,
                              weights_are weights = weights_are::ignored);
space<std::string> read_graph(std::istream& in, edges_are direction, graph_format format, const edge_columns& columns,
                              std::vector<std::string>& warnings, weights_are weights = weights_are::ignored);

/// The faces of a file in Wavefront OBJ, OFF, PLY or STL. Vertices that differ only by rounding are one.
space<int> read_mesh(const std::filesystem::path& file, across shared = across::edges);
space<int> read_mesh(std::istream& in, across shared = across::edges);

}  // namespace topolife::topologies

namespace topolife::detail {

/// By names such as "edge-list".
std::optional<topologies::graph_format> graph_format_named(std::string_view name);
std::string graph_format_names();

}  // namespace topolife::detail
