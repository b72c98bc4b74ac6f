// Tells a graph's format by its own marker or its extension. What has neither is a table of text.
#include "bytes/fields.hpp"
#include "bytes/input.hpp"
#include "bytes/optional_readers.hpp"
#include "graphs/graph_draft.hpp"

#include <algorithm>
#include <array>

namespace topolife {
namespace detail {
namespace {

using topologies::graph_format;

/// In the order of `graph_format`.
constexpr std::array<std::string_view, 5> format_names{"auto", "edge-list", "edge-table", "adjacency-list", "matrix"};

struct foreign_format {
  std::string_view name;
  std::string_view extension;
  /// How its first line starts, in lower case and with no spaces.
  std::string_view marker{};
};

constexpr auto foreign_formats =
    std::to_array<foreign_format>({{"GEXF", ".gexf"},
                                   {"Graphviz DOT", ".dot"},
                                   {"Graphviz DOT", ".gv"},
                                   {"JSON", ".json", "{"},
                                   {"JSON", ".json", "[["},
                                   {"JSON", ".json", "[{"},
                                   {"graph6", ".g6", ">>graph6<<"},
                                   {"sparse6", ".s6", ">>sparse6<<"},
                                   {"LEDA", ".gw", "leda.graph"},
                                   {"UCINET DL", ".dl", "dln="},
                                   {"GDF", ".gdf", "nodedef>"},
                                   {"METIS", ".metis"},
                                   {"Cytoscape SIF", ".sif"},
                                   {"TGF", ".tgf"},
                                   {"LGL", ".lgl"},
                                   {"NetworkX's multiline adjacency list", ".multiline_adjlist"},
                                   {"a mesh; give it as mesh:FILE", ".obj"},
                                   {"a mesh; give it as mesh:FILE", ".ply"},
                                   {"a mesh; give it as mesh:FILE", ".off"},
                                   {"a mesh; give it as mesh:FILE", ".stl"}});

[[noreturn]] void refuse_format(std::string_view name) {
  fail("this is ", name,
       ". The formats of a graph are lists of edges or of neighbours, matrices, Matrix Market, KONECT, DIMACS, Pajek, "
       "GML and GraphML");
}

/// In lower case: the first line that is neither blank nor starts with one of `comment_marks`.
std::string first_line(std::string_view text, std::string_view comment_marks) {
  constexpr std::size_t enough = 200;
  line_reader lines(text);
  return lower_case(next_data_line(lines, comment_marks).substr(0, enough));
}

bool is_dimacs(std::string_view text) {
  const std::string line = first_line(text, "c");
  const std::vector<std::string_view> words = words_of(line);
  return words.size() == 4 && words[0] == "p" && !is_digit(words[1][0]) && is_digit(words[2][0]) &&
         is_digit(words[3][0]);
}

/// The first key may be the program's name, or its version.
bool is_gml(std::string_view text) {
  for (line_reader lines(text); lines.next();) {
    const std::string_view line = trimmed(lines.line());
    if (line.empty() || line.starts_with('#') || line.starts_with("Creator") || line.starts_with("Version")) continue;
    const std::string_view rest(line.begin(), text.end());
    return rest.starts_with("graph") && trimmed(rest.substr(5)).starts_with('[');
  }
  return false;
}

void read_xml(std::string_view text, graph_draft& graph) {
  if (text.find("<gexf") != std::string_view::npos) refuse_format("GEXF");
  if (text.find("graphml") == std::string_view::npos) fail("line 1: this is HTML or XML, but not GraphML");
  const auto edge = [&graph](std::string_view from, std::string_view to, bool is_directed, std::string_view weight,
                             std::size_t line) {
    graph.edge(from, to, {weight, line}, is_directed ? stated_way::one_way : stated_way::both_ways);
  };
  readers_for("GraphML").graphml(text, {[&graph](std::string_view name) { graph.node(name); }, edge});
}

void refuse_foreign(std::string_view text, std::string_view extension) {
  std::string first = first_line(text, "#%/");
  std::erase(first, ' ');
  const bool names_graph = first.starts_with("graph") || first.starts_with("digraph") || first.starts_with("strict");
  const std::size_t brace = text.find('{');
  if (names_graph && brace < 1000 && trimmed(text).ends_with('}') &&
      text.find('}', brace) > std::min(text.find("--"), text.find("->")))
    refuse_format("Graphviz DOT");
  for (const auto& [name, ending, marker] : foreign_formats) {
    if (extension == ending || (!marker.empty() && first.starts_with(marker))) refuse_format(name);
  }
}

void read_any_graph(std::string_view text, std::string_view extension, graph_format format, graph_draft& graph) {
  const reservation text_memory(static_cast<double>(text.size()), "the file's text");
  if (format != graph_format::automatic) return read_graph_table(text, format, graph);
  const std::string first = first_line(text, "");
  const std::string first_data = first_line(text, "%#");
  if (first.starts_with("%%matrixmarket") || first.starts_with("%matrixmarket")) return read_matrix_market(text, graph);
  if (first.starts_with("% bip") || first.starts_with("%bip")) return read_bipartite_konect(text, graph);
  if (first.starts_with('<') && !first.starts_with("<http")) return read_xml(text, graph);
  if (first_data.starts_with("*vertices") || first_data.starts_with("*network")) return read_pajek(text, graph);
  if (is_dimacs(text)) return read_dimacs(text, graph);
  if (is_gml(text)) return read_gml(text, graph);
  refuse_foreign(text, extension);
  read_graph_table(text, extension == ".adjlist" ? graph_format::adjacency_list : format, graph);
}

}  // namespace

std::optional<graph_format> graph_format_named(std::string_view name) {
  const auto* const found = std::ranges::find(format_names, name);
  return found != format_names.end() ? std::optional(static_cast<graph_format>(found - format_names.begin()))
                                     : std::nullopt;
}

std::string graph_format_names() { return joined(std::span(format_names).subspan(1), ", "); }

}  // namespace detail

space<std::string> topologies::read_graph(const std::filesystem::path& file, edges_are direction, graph_format format,
                                          std::vector<std::string>& warnings, weights_are weights) {
  std::vector<std::string> own;
  const std::string_view how =
      format == graph_format::automatic ? "" : detail::format_names.at(static_cast<std::size_t>(format));
  const std::string name = detail::concat(weights == weights_are::read ? "weighted-" : "",
                                          direction == edges_are::directed ? "digraph" : "graph",
                                          how.empty() ? "" : "=", how, ':', file.string());
  const any_space result = detail::naming_errors(file.string(), [&] {
    detail::graph_draft graph(direction, own, weights);
    detail::read_any_graph(detail::read_text(file), detail::extension_of(file), format, graph);
    return std::move(graph).finish(name);
  });
  for (const std::string& warning : own)
    warnings.push_back(detail::concat(detail::printable(file.string()), ": ", warning));
  return space<std::string>(result);
}

space<std::string> topologies::read_graph(std::istream& in, edges_are direction, graph_format format,
                                          std::vector<std::string>& warnings, weights_are weights) {
  detail::graph_draft graph(direction, warnings, weights);
  detail::read_any_graph(detail::read_text(in), "", format, graph);
  return space<std::string>(std::move(graph).finish({}));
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
