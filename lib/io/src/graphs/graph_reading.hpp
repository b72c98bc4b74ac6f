#pragma once

#include <topolife/io/shape_files.hpp>

namespace topolife::detail {

/// What the user says of how a graph's file is to be read.
struct graph_reading {
  topologies::graph_format format = topologies::graph_format::automatic;
  std::optional<topologies::edge_columns> columns{};
};

/// From what follows the "=" in a topology's name: a format, two columns, or a format and two columns, with commas
/// between.
graph_reading parse_graph_reading(std::string_view text);

/// The reverse; empty if nothing is said.
std::string spell_graph_reading(const graph_reading& reading);

space<std::string> graph_in_file(const std::filesystem::path& file, topologies::edges_are direction,
                                 const graph_reading& reading, std::vector<std::string>& warnings,
                                 topologies::weights_are weights);

}  // namespace topolife::detail
