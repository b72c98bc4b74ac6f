// A table whose rows are edges.
#include "graphs/tables.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

/// By its name, if it has one.
std::string column_title(const edge_layout& layout, std::size_t column) {
  const bool has_name = column < layout.names.size() && !layout.names[column].empty();
  return has_name ? quote(layout.names[column]) : std::to_string(column + 1);
}

std::optional<std::size_t> column_called_weight(const edge_layout& layout) {
  const auto found = std::ranges::find(layout.names, "weight", lower_case);
  if (found == layout.names.end()) return std::nullopt;
  return static_cast<std::size_t>(found - layout.names.begin());
}

/// Without one of that name, it is the one after the edge's ends.
std::size_t weight_column(const edge_layout& layout, graph_draft& graph) {
  if (const std::optional<std::size_t> named = column_called_weight(layout)) return *named;
  const std::size_t next = std::ranges::max(layout.ends) + 1;
  if (graph.reads_weights() && next < layout.names.size())
    graph.warn("no column is called weight, so the weights were taken from ", quote(layout.names[next]));
  return next;
}

/// Numbers, dates and times of day alike.
bool is_earlier_time(std::string_view one, std::string_view other) {
  const std::optional<double> first = parse_real(one);
  const std::optional<double> second = parse_real(other);
  return first && second ? *first < *second : one < other;
}

/// Since 1970, in seconds or in any smaller unit.
bool may_be_unix_time(std::string_view field) { return parse_real(field).value_or(0) >= 1e8; }

/// A date such as 2020-01-31 or 31/1/2020, or a time of day such as 9:30, whatever follows it.
bool is_date_or_clock(std::string_view field) {
  constexpr std::size_t enough = 11;
  std::string shape(field.substr(0, enough));
  std::ranges::replace_if(shape, is_digit, '0');
  std::ranges::replace_if(shape, [](char c) { return c == '/' || c == '.'; }, '-');
  constexpr auto shapes = std::to_array<std::string_view>(
      {"0000-00-00", "00-00-0000", "0-00-0000", "00-0-0000", "0-0-0000", "00:00", "0:00"});
  return std::ranges::any_of(shapes, [&shape](std::string_view start) {
    return shape.starts_with(start) && (shape.size() == start.size() || shape[start.size()] != '0');
  });
}

bool is_called_time(const edge_layout& layout, std::size_t column) {
  constexpr auto names = std::to_array<std::string_view>({"t", "ts", "time", "timestamp", "date", "datetime"});
  return column < layout.names.size() && std::ranges::count(names, lower_case(layout.names[column])) != 0;
}

/// By its name or by the form of all its fields. Two more columns must follow it.
bool is_plainly_times(const edge_layout& layout, std::size_t column) {
  const bool is_named = is_called_time(layout, column);
  bool has_rows = false;
  for (table_rows rows = layout.rows; rows.next(); has_rows = true) {
    if (rows.values().size() < column + 3 || (!is_named && !is_date_or_clock(rows.values()[column]))) return false;
  }
  return has_rows;
}

/// A log of contacts has a time and then two nodes. Its first column only rises, only falls or is all Unix times, and
/// shares nothing with the next two, which share much with each other but never within a row.
bool starts_with_times(const edge_layout& layout) {
  constexpr std::size_t columns = 3;
  std::vector<std::string> ignored;
  graph_draft values(topologies::edges_are::undirected, ignored);
  budgeted_vector<std::array<bool, columns>> is_in_column("the graph's nodes");
  std::string last_time;
  bool rises = true;
  bool falls = true;
  bool is_unix = true;
  for (table_rows rows = layout.rows; rows.next();) {
    if (rows.values().size() < layout.ends[0] + columns) return false;
    const std::span<const std::string_view> fields = rows.values().subspan(layout.ends[0]);
    if (fields[0].empty() || !is_digit(fields[0].front()) || fields[1] == fields[2]) return false;
    rises = rises && !is_earlier_time(fields[0], last_time);
    falls = falls && (last_time.empty() || !is_earlier_time(last_time, fields[0]));
    is_unix = is_unix && may_be_unix_time(fields[0]);
    if (!rises && !falls && !is_unix) return false;
    last_time = fields[0];
    for (std::size_t column = 0; column < columns; ++column) {
      const auto value = static_cast<std::size_t>(values.node(fields[column]));
      if (value == is_in_column.size()) is_in_column.push_back({});
      std::array<bool, columns>& seen = is_in_column[value];
      seen[column] = true;
      if (seen[0] && (seen[1] || seen[2])) return false;
    }
  }
  const auto times = std::ranges::count(is_in_column, std::array{true, false, false});
  const auto shared = std::ranges::count(is_in_column, std::array{false, true, true});
  return times >= 3 && shared >= 2 && 2 * shared >= std::ssize(is_in_column) - times;
}

/// If they stand where the edges' ends would be taken from. A date and a time of day may have a column each.
void refuse_times(const edge_layout& layout) {
  const std::size_t first = layout.ends[0];
  if (layout.ends[1] != first + 1 || (!is_plainly_times(layout, first) && !starts_with_times(layout))) return;
  const bool are_two = is_plainly_times(layout, first + 1);
  const std::size_t next = first + (are_two ? 2 : 1);
  fail(are_two ? concat("columns ", column_title(layout, first), " and ", column_title(layout, first + 1), " seem")
               : concat("column ", column_title(layout, first), " seems"),
       " to hold times, not nodes; graph=", next + 1, ',', next + 2,
       ":FILE takes the edges from the next two columns, and graph=", first + 1, ',', first + 2, ":FILE from ",
       are_two ? "these two" : "this one and the next");
}

/// Whether the first row could be the numbers of nodes and of edges, as many programs put above a list.
bool may_start_with_counts(table_rows rows, std::size_t edges) {
  if (edges < 3 || !rows.next() || rows.values().empty() || rows.values().size() > 3) return false;
  const std::optional<std::size_t> nodes = parse_integer<std::size_t>(rows.values().front());
  if (!nodes || parse_integer<std::size_t>(rows.values().back()) != edges - 1) return false;
  const auto is_within = [&nodes](std::string_view field) {
    return parse_integer<std::size_t>(field).value_or(*nodes + 1) <= *nodes;
  };
  while (rows.next()) {
    if (!std::ranges::all_of(rows.fields().first(2), is_within)) return false;
  }
  return true;
}

/// What the rows hold besides their edges' ends.
class spare_columns {
 public:
  void note(std::size_t column, std::string_view field) {
    if (field.empty()) return;
    if (column >= contents_.size()) contents_.resize(column + 1);
    if (contents_[column] == content::fractions) return;
    const bool has_point = std::ranges::any_of(field, [](char c) { return c == '.' || c == ','; });
    contents_[column] = has_point && looks_like_number(field) ? content::fractions : content::anything;
  }

  /// Those that might have held nodes. An index, or what is plainly the weight, could not.
  std::vector<std::size_t> in_doubt(const edge_layout& layout, std::size_t weights, bool reads_weights) const {
    std::vector<std::size_t> found;
    for (std::size_t column = 0; column < contents_.size(); ++column) {
      const bool is_index = column == 0 && !layout.names.empty() && names_an_index(layout.names[0]);
      const bool is_weight = column == weights &&
                             (reads_weights || contents_[column] == content::fractions || column_called_weight(layout));
      if (contents_[column] != content::nothing && !is_index && !is_weight) found.push_back(column);
    }
    return found;
  }

 private:
  enum class content : std::uint8_t { nothing, anything, fractions };

  std::vector<content> contents_;
};

void warn_of_spare_columns(const edge_layout& layout, std::span<const std::size_t> spare, list_likeness likeness,
                           graph_draft& graph) {
  constexpr std::size_t most_named = 6;
  const auto title = [&layout](std::size_t column) { return column_title(layout, column); };
  const bool may_be_lists = likeness == list_likeness::possible && layout.names.empty();
  graph.warn("each row was read as an edge between columns ", title(layout.ends[0]), " and ", title(layout.ends[1]),
             ", leaving out ", spare.size() == 1 ? "column " : "columns ",
             joined(spare.first(std::min(spare.size(), most_named)), ", ", title),
             spare.size() > most_named ? concat(" and ", spare.size() - most_named, " more") : "",
             "; graph=", layout.ends[0] + 1, ',', layout.ends[1] + 1,
             ":FILE confirms this, and other numbers choose other columns",
             may_be_lists ? "; --as adjacency-list reads a row as a node and all its neighbours" : "");
}

bool is_arrow(std::string_view field) { return field == "->" || field == "--" || field == "-"; }

/// Gives the number of rows. `rows` starts as the layout's.
std::size_t read_edge_rows(table_rows& rows, const edge_layout& layout, std::size_t weights, spare_columns& spare,
                           graph_draft& graph) {
  std::size_t count = 0;
  bool has_kept_mark = false;
  for (; rows.next(); ++count) {
    const std::span<const std::string_view> fields = rows.fields();
    const std::size_t arrows = fields.size() > 2 && layout.ends == first_two_columns && is_arrow(fields[1]) ? 1 : 0;
    const end_columns ends{layout.ends[0], layout.ends[1] + arrows};
    for (const std::size_t column : ends) {
      if (column >= fields.size() || fields[column].empty())
        rows.refuse("an edge needs two nodes, but ", rows.quoted(), " has none in column ",
                    column_title(layout, column));
    }
    if (rows.keeps_end_mark() && std::ranges::max(ends) + 1 == fields.size() && !std::exchange(has_kept_mark, true))
      graph.warn("line ", rows.line(), ": the mark that ends ", quote(fields.back()), " was taken as part of the name");
    std::string_view weight = graph.reads_weights() ? rows.weight_attribute() : "";
    if (weight.empty() && weights + arrows < fields.size()) weight = fields[weights + arrows];
    graph.edge(fields[ends[0]], fields[ends[1]], {weight, rows.line()});
    if (layout.is_certain || fields.size() == 2) continue;
    for (std::size_t column = 0, width = rows.values().size(); column + arrows < width; ++column) {
      if (column != layout.ends[0] && column != layout.ends[1]) spare.note(column, fields[column + arrows]);
    }
  }
  return count;
}

}  // namespace

void read_edge_list(const table_rows& start, const graph_reading& reading, list_likeness likeness, graph_draft& graph) {
  const edge_layout layout = find_edge_layout(start, reading, graph);
  const bool is_guessed = reading.format == topologies::graph_format::automatic && !layout.is_certain;
  if (is_guessed) refuse_times(layout);
  const std::size_t weights = weight_column(layout, graph);
  table_rows rows = layout.rows;
  spare_columns spare;
  const std::size_t edges = read_edge_rows(rows, layout, weights, spare, graph);

  if (const auto in_doubt = spare.in_doubt(layout, weights, graph.reads_weights()); !in_doubt.empty())
    warn_of_spare_columns(layout, in_doubt, likeness, graph);
  if (is_guessed && layout.names.empty() && may_start_with_counts(start, edges)) {
    graph.warn(
        "the first row was read as an edge, but may be the numbers of nodes and edges; --as edge-table takes it as a "
        "header");
  }
  if (rows.doubtful_comment() != 0) {
    graph.warn("line ", rows.doubtful_comment(),
               " and any like it were taken as comments; --as edge-list, or edge-table if there is a header, reads "
               "them as edges");
  }
}

}  // namespace topolife::detail
