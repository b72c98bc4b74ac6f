#include "bytes/input.hpp"
#include "graphs/graph_formats.hpp"

namespace topolife {
namespace detail {
namespace {

using topologies::edges_are;
using topologies::weights_are;

space<std::string> graph_in_stream(std::istream& in, edges_are direction, const graph_reading& reading,
                                   std::vector<std::string>& warnings, weights_are weights) {
  graph_draft graph(direction, warnings, weights);
  read_any_graph(read_text(in), "", reading, graph);
  return space<std::string>(std::move(graph).finish({}));
}

}  // namespace

space<std::string> graph_in_file(const std::filesystem::path& file, edges_are direction, const graph_reading& reading,
                                 std::vector<std::string>& warnings, weights_are weights) {
  std::vector<std::string> own;
  const std::string how = spell_graph_reading(reading);
  const std::string name =
      concat(weights == weights_are::read ? "weighted-" : "", direction == edges_are::directed ? "digraph" : "graph",
             how.empty() ? "" : "=", how, ':', file.string());
  const any_space result = naming_errors(file.string(), [&] {
    graph_draft graph(direction, own, weights);
    read_any_graph(read_text(file), extension_of(file), reading, graph);
    return std::move(graph).finish(name);
  });
  for (const std::string& warning : own) warnings.push_back(concat(printable(file.string()), ": ", warning));
  return space<std::string>(result);
}

}  // namespace detail

space<std::string> topologies::read_graph(const std::filesystem::path& file, edges_are direction, graph_format format,
                                          std::vector<std::string>& warnings, weights_are weights) {
  return detail::graph_in_file(file, direction, {format}, warnings, weights);
}

space<std::string> topologies::read_graph(std::istream& in, edges_are direction, graph_format format,
                                          std::vector<std::string>& warnings, weights_are weights) {
  return detail::graph_in_stream(in, direction, {format}, warnings, weights);
}

space<std::string> topologies::read_graph(const std::filesystem::path& file, edges_are direction, graph_format format,
                                          const edge_columns& columns, std::vector<std::string>& warnings,
                                          weights_are weights) {
  return detail::graph_in_file(file, direction, {format, columns}, warnings, weights);
}

space<std::string> topologies::read_graph(std::istream& in, edges_are direction, graph_format format,
                                          const edge_columns& columns, std::vector<std::string>& warnings,
                                          weights_are weights) {
  return detail::graph_in_stream(in, direction, {format, columns}, warnings, weights);
}

space<std::string> topologies::read_graph(const std::filesystem::path& file, edges_are direction, weights_are weights) {
  std::vector<std::string> unheard;
  return read_graph(file, direction, graph_format::automatic, unheard, weights);
}

space<std::string> topologies::read_graph(std::istream& in, edges_are direction, weights_are weights) {
  std::vector<std::string> unheard;
  return read_graph(in, direction, graph_format::automatic, unheard, weights);
}

space<std::string> topologies::read_graph(const std::filesystem::path& file, edges_are direction) {
  return read_graph(file, direction, weights_are::ignored);
}

space<std::string> topologies::read_graph(std::istream& in, edges_are direction) {
  return read_graph(in, direction, weights_are::ignored);
}

}  // namespace topolife
