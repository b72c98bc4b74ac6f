// A table whose rows are edges. It may have a row that names its columns, and titles above that.
#include "graphs/graph_draft.hpp"
#include "graphs/table_rows.hpp"

#include <algorithm>
#include <array>

namespace topolife::detail {
namespace {

using topologies::graph_format;
using edge_columns = std::array<std::size_t, 2>;

constexpr edge_columns first_two_columns{0, 1};

/// Those names of a first column that a node might well have.
constexpr std::array<std::string_view, 3> everyday_words{"head", "start", "origin"};

/// The columns that a header row names as an edge's two ends.
std::optional<edge_columns> named_columns(std::span<const std::string_view> header) {
  constexpr std::array<std::string_view, 9> starts{"source", "src",   "from", "start", "head",
                                                   "node1",  "nodea", "id1",  "origin"};
  constexpr std::array<std::string_view, 9> ends{"target", "dst",   "to",  "end",        "tail",
                                                 "node2",  "nodeb", "id2", "destination"};
  std::vector<std::string> names;
  for (const std::string_view field : header) {
    std::string& name = names.emplace_back(lower_case(field));
    std::erase_if(name, [](char c) { return c == ' ' || c == '_' || c == '-'; });
    for (const std::string_view ending : {"id", "node"}) {
      if (name.size() > ending.size() && name.ends_with(ending)) name.resize(name.size() - ending.size());
    }
  }
  const auto from = std::ranges::find_first_of(names, starts);
  const auto to = std::ranges::find_first_of(names, ends);
  if (from == names.end() || to == names.end()) return std::nullopt;
  return edge_columns{static_cast<std::size_t>(from - names.begin()), static_cast<std::size_t>(to - names.begin())};
}

/// What the rows below say about one that might be a header.
struct rows_below {
  /// One of its two names is a node there.
  bool mentions_it = false;
  /// For each of its columns.
  std::vector<bool> is_numbers;
  /// They all have a field more, as when R leaves the row names' column without a name.
  bool is_wider = true;
  std::size_t count = 0;
};

rows_below look_below(const table_rows& header, edge_columns columns) {
  const std::span<const std::string_view> names = header.fields();
  rows_below found{false, std::vector(names.size(), true)};
  for (table_rows rows = header; rows.next() && !found.mentions_it; ++found.count) {
    const std::span<const std::string_view> fields = rows.fields();
    found.is_wider = found.is_wider && fields.size() == names.size() + 1;
    for (std::size_t column = 0; column < names.size(); ++column) {
      if (found.is_numbers[column])
        found.is_numbers[column] = column < fields.size() && looks_like_number(fields[column]);
    }
    for (const std::size_t column : columns)
      found.mentions_it |=
          column < fields.size() && (fields[column] == names[columns[0]] || fields[column] == names[columns[1]]);
  }
  return found;
}

bool lacks_corner(const table_rows& header, const rows_below& below) {
  return below.is_wider && below.count > 0 && header.starts_with_quotation_mark();
}

/// The columns of an edge's ends, if the row is a header.
std::optional<edge_columns> as_header(const table_rows& row, bool is_known, bool is_first, graph_draft& graph) {
  const std::span<const std::string_view> names = row.fields();
  const bool has_index = names.size() > 2 && (names[0].empty() || names[0] == "Unnamed: 0");
  const std::optional<edge_columns> named = named_columns(names);
  edge_columns columns = named.value_or(has_index ? edge_columns{1, 2} : first_two_columns);
  if (!is_known && !named && !has_index && std::ranges::any_of(names, looks_like_number)) return std::nullopt;
  const rows_below below = look_below(row, columns);
  const bool is_short = lacks_corner(row, below);
  if (is_short) columns = {columns[0] + 1, columns[1] + 1};

  // Two columns of numbers, or a column of weights, cannot go on into a row of words.
  const bool heads_numbers = below.count > 0 && !below.mentions_it && std::ranges::count(below.is_numbers, true) > 0;
  const bool is_sure = is_known || has_index || is_short || (named && (!below.mentions_it || names.size() > 2)) ||
                       (heads_numbers && (names.size() > 2 || (below.is_numbers[0] && below.is_numbers[1])));
  const bool is_header = is_sure || (heads_numbers && is_first);
  const bool could_be_names = named && !heads_numbers && !is_known && names.size() == 2 &&
                              std::ranges::count(everyday_words, lower_case(names[0])) != 0;
  if (is_header && (!is_sure || could_be_names))
    graph.warn("line ", row.line(), " was taken as a header; --as edge-list reads it as an edge");
  if (!is_header && is_first &&
      (named || (!below.mentions_it && below.count > 1 && row.separator() != table_rows::blanks)))
    graph.warn("line ", row.line(), " was read as an edge; --as edge-table takes it as a header");
  return is_header ? std::optional(columns) : std::nullopt;
}

/// Moves to the header if there is one, and gives the columns of an edge's ends. Rows above a header are titles, unless
/// they have its shape.
edge_columns pass_header(table_rows& rows, bool is_known, graph_draft& graph) {
  constexpr int most_titles = 5;
  std::vector<std::ptrdiff_t> title_widths;
  for (table_rows row = rows; std::ssize(title_widths) <= most_titles && row.next();) {
    const std::ptrdiff_t width = filled(row.fields());
    const bool may_be_header = width >= 2 && std::ranges::count(title_widths, width) == 0;
    if (const auto columns = may_be_header ? as_header(row, is_known, title_widths.empty(), graph) : std::nullopt) {
      if (!title_widths.empty())
        graph.warn("what stands above the header, on line ", row.line(), ", was taken as a title");
      rows = row;
      return *columns;
    }
    if (std::ranges::all_of(row.fields(), looks_like_number)) break;
    title_widths.push_back(width);
  }
  return first_two_columns;
}

/// The one that the header calls "weight". Without a header, or such a name, it is the one after the edge's ends.
std::size_t weight_column(const table_rows& header, edge_columns ends, graph_draft& graph) {
  const std::span<const std::string_view> names = header.fields();
  const auto named = std::ranges::find_if(names, [](std::string_view name) { return lower_case(name) == "weight"; });
  const std::size_t lacking = !names.empty() && lacks_corner(header, look_below(header, first_two_columns)) ? 1 : 0;
  if (named != names.end()) return static_cast<std::size_t>(named - names.begin()) + lacking;
  const std::size_t next = std::max(ends[0], ends[1]) + 1;
  if (next - lacking < names.size())
    graph.warn("no column is called weight, so the weights were taken from ", quote(names[next - lacking]));
  return next;
}

/// `rows` is at the header, if there is one.
void read_edges(table_rows& rows, edge_columns ends, graph_draft& graph) {
  const std::size_t usual_weight_column = graph.reads_weights() ? weight_column(rows, ends, graph) : 0;
  while (rows.next()) {
    const std::span<const std::string_view> fields = rows.fields();
    edge_columns columns = ends;
    if (fields.size() > 2 && columns[1] == 1 && (fields[1] == "->" || fields[1] == "--" || fields[1] == "-"))
      columns[1] = 2;
    const auto is_missing = [&fields](std::size_t column) { return column >= fields.size() || fields[column].empty(); };
    if (std::ranges::any_of(columns, is_missing)) rows.refuse("an edge needs two nodes, but this is ", rows.quoted());
    const std::size_t column = usual_weight_column + (columns[1] - ends[1]);
    std::string_view weight = graph.reads_weights() ? rows.weight_attribute() : "";
    if (weight.empty() && column < fields.size()) weight = fields[column];
    graph.edge(fields[columns[0]], fields[columns[1]], {weight, rows.line()});
  }
  if (rows.doubtful_comment() != 0) {
    graph.warn("line ", rows.doubtful_comment(),
               " and any like it were taken as comments; --as edge-list, or edge-table if there is a header, reads "
               "them as edges");
  }
}

}  // namespace

void read_graph_table(std::string_view text, graph_format format, graph_draft& graph) {
  const table_rows start(text, format != graph_format::automatic && format != graph_format::adjacency_list);
  const auto may_be = [format](graph_format shape) { return format == shape || format == graph_format::automatic; };
  if (may_be(graph_format::matrix) && read_adjacency_matrix(start, format == graph_format::matrix, graph)) return;
  if (may_be(graph_format::adjacency_list) && read_adjacency_list(start, format == graph_format::adjacency_list, graph))
    return;
  table_rows rows = start;
  const edge_columns ends = format == graph_format::edge_list
                                ? first_two_columns
                                : pass_header(rows, format == graph_format::edge_table, graph);
  read_edges(rows, ends, graph);
}

}  // namespace topolife::detail
