// The table of formats. A file's own marker decides first, and then its extension. What has neither is a bare table.
#include "graphs/graph_formats.hpp"

#include "bytes/optional_readers.hpp"
#include "graphs/table_rows.hpp"

#include <algorithm>
#include <array>

namespace topolife::detail {
namespace {

[[noreturn]] void refuse_format(std::string_view name) {
  fail("this is ", name,
       ". The formats of a graph are lists of edges or of neighbours, matrices, Matrix Market, KONECT, DIMACS, METIS, "
       "Pajek, GML and GraphML");
}

/// In lower case: the first line that is neither blank nor starts with one of `comment_marks`.
std::string first_line(std::string_view text, std::string_view comment_marks) {
  constexpr std::size_t enough = 200;
  line_reader lines(text);
  return lower_case(next_data_line(lines, comment_marks).substr(0, enough));
}

bool is_matrix_market(std::string_view text) {
  const std::string line = first_line(text, "");
  return line.starts_with("%%matrixmarket") || line.starts_with("%matrixmarket");
}

/// As in "% sym unweighted". No ordinary comment is so short and starts so.
bool is_konect(std::string_view text) {
  const std::string line = first_line(text, "");
  const line_words words = words_of(line, "% \t,");
  if (!line.starts_with('%') || words.empty()) return false;
  return words[0].starts_with("bip") || ((words[0] == "sym" || words[0] == "asym") && words.size() <= 3);
}

bool is_xml(std::string_view text) {
  const std::string line = first_line(text, "");
  return line.starts_with('<') && !line.starts_with("<http");
}

bool is_gexf(std::string_view text) { return is_xml(text) && text.find("<gexf") != std::string_view::npos; }

bool is_pajek(std::string_view text) {
  const std::string line = first_line(text, "%#");
  return line.starts_with("*vertices") || line.starts_with("*network") || line.starts_with("*description");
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

/// In lower case and with no spaces.
std::string packed_first_line(std::string_view text) {
  std::string line = first_line(text, "#%/");
  std::erase(line, ' ');
  return line;
}

bool is_dot(std::string_view text) {
  const std::string first = packed_first_line(text);
  if (!first.starts_with("graph") && !first.starts_with("digraph") && !first.starts_with("strict")) return false;
  const std::size_t brace = text.find('{');
  return brace < 1000 && trimmed(text).ends_with('}') &&
         text.find('}', brace) > std::min(text.find("--"), text.find("->"));
}

void read_xml(std::string_view text, graph_draft& graph) {
  if (text.find("graphml") == std::string_view::npos)
    fail(is_xml(text) ? "line 1: this is HTML or XML, but not GraphML" : "line 1: GraphML starts with \"<\"");
  const auto edge = [&graph](std::string_view from, std::string_view to, bool is_directed, std::string_view weight,
                             std::size_t line) {
    graph.edge(from, to, {weight, line}, is_directed ? stated_way::one_way : stated_way::both_ways);
  };
  readers_for("GraphML").graphml(text, {[&graph](std::string_view name) { graph.node(name); }, edge});
}

void read_lists(std::string_view text, graph_draft& graph) {
  read_graph_table(text, {topologies::graph_format::adjacency_list}, graph);
}

bool has_even_rows(std::string_view text) {
  std::optional<std::size_t> width;
  for (table_rows rows(text, false); rows.next(); width = rows.values().size()) {
    if (width && width != rows.values().size()) return false;
  }
  return true;
}

/// People give METIS's extension to lists of edges too.
void read_metis_or_table(std::string_view text, graph_draft& graph) {
  if (!has_metis_header(text)) return read_graph_table(text, {}, graph);
  const std::optional<std::string> fault = fault_as_metis(text);
  if (!fault) return read_metis(text, graph);
  if (!has_even_rows(text)) fail(*fault, "; if it is not METIS, say --as edge-list or adjacency-list");
  graph.warn("it was read as a table, which --as edge-list confirms, since it is not METIS: ", *fault);
  read_graph_table(text, {}, graph);
}

struct graph_file_format {
  std::string_view name;
  /// With spaces between. One that bare tables often have too, such as Pajek's ".net", is not listed.
  std::string_view extensions;
  /// Null if the format is refused.
  void (*read)(std::string_view text, graph_draft& graph) = nullptr;
  bool (*has_marker)(std::string_view text) = nullptr;
  /// A simpler marker: the ways in which the packed first line may start, with spaces between.
  std::string_view starts{};

  bool marks(std::string_view text, std::string_view packed_line) const {
    const auto is_start = [packed_line](std::string_view start) { return packed_line.starts_with(start); };
    return (has_marker != nullptr && has_marker(text)) || std::ranges::any_of(words_of(starts), is_start);
  }
};

constexpr auto graph_file_formats = std::to_array<graph_file_format>({
    {"Matrix Market", "", read_matrix_market, is_matrix_market},
    {"KONECT", "", read_konect, is_konect},
    {"GEXF", ".gexf", nullptr, is_gexf},
    {"GraphML", ".graphml", read_xml, is_xml},
    {"Pajek", ".paj", read_pajek, is_pajek},
    {"DIMACS", "", read_dimacs, is_dimacs},
    {"GML", ".gml", read_gml, is_gml},
    {"Graphviz DOT", ".dot .gv", nullptr, is_dot},
    {.name = "JSON", .extensions = ".json", .starts = "{ [[ [{"},
    {.name = "graph6", .extensions = ".g6", .starts = ">>graph6<<"},
    {.name = "sparse6", .extensions = ".s6", .starts = ">>sparse6<<"},
    {.name = "LEDA", .extensions = ".gw", .starts = "leda.graph"},
    {.name = "UCINET DL", .extensions = ".dl", .starts = "dln="},
    {.name = "GDF", .extensions = ".gdf", .starts = "nodedef>"},
    {"a multiline adjacency list", ".multiline_adjlist", read_multiline_list, is_multiline_list},
    {"an adjacency list", ".adjlist", read_lists},
    {"Matrix Market", ".mtx", read_bare_matrix_market},
    {"METIS", ".metis", read_metis},
    {"METIS", ".graph", read_metis_or_table},
    {"Cytoscape SIF", ".sif"},
    {"TGF", ".tgf"},
    {"LGL", ".lgl"},
    {"a mesh; give it as mesh:FILE", ".obj .ply .off .stl"},
});

/// Null for a bare table.
const graph_file_format* graph_format_of(std::string_view text, std::string_view extension) {
  const std::string packed_line = packed_first_line(text);
  for (const graph_file_format& format : graph_file_formats) {
    if (format.marks(text, packed_line)) return &format;
  }
  for (const graph_file_format& format : graph_file_formats) {
    if (std::ranges::count(words_of(format.extensions), extension) != 0) return &format;
  }
  return nullptr;
}

}  // namespace

void read_any_graph(std::string_view text, std::string_view extension, const graph_reading& reading,
                    graph_draft& graph) {
  using enum topologies::graph_format;
  const reservation text_memory(static_cast<double>(text.size()), "the file's text");
  if (reading.columns && reading.format != automatic && reading.format != edge_list && reading.format != edge_table)
    fail("columns can be chosen only in a list of edges");
  if (reading.format == metis) return read_metis(text, graph);
  if (reading.format == multiline_list) return read_multiline_list(text, graph);
  // To choose columns is to say that it is a table, whatever its extension.
  const graph_file_format* const format =
      reading.format == automatic ? graph_format_of(text, reading.columns ? "" : extension) : nullptr;
  if (format == nullptr) return read_graph_table(text, reading, graph);
  if (format->read == nullptr) refuse_format(format->name);
  if (reading.columns)
    fail("this is ", format->name, ", which has no columns to choose; --as edge-list reads it as a table");
  format->read(text, graph);
}

}  // namespace topolife::detail
