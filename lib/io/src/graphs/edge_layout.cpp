// Finds where the edges are in a table. It may have a row that names its columns, and titles above that.
#include "graphs/tables.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

struct end_names {
  std::string_view from;
  std::string_view to;
};

constexpr auto usual_end_names = std::to_array<end_names>({{"source", "target"},
                                                           {"src", "dst"},
                                                           {"from", "to"},
                                                           {"node1", "node2"},
                                                           {"nodea", "nodeb"},
                                                           {"id1", "id2"},
                                                           {"origin", "destination"},
                                                           {"head", "tail"},
                                                           {"start", "end"}});

/// Those names of a first column that a node might well have.
constexpr std::array<std::string_view, 3> everyday_words{"head", "start", "origin"};

struct named_ends {
  end_columns columns;
  /// No other columns could as well be meant.
  bool is_certain;
};

std::string plain_column_name(std::string_view field) {
  std::string name = lower_case(field);
  std::erase_if(name, [](char c) { return c == ' ' || c == '_' || c == '-'; });
  for (const std::string_view ending : {"id", "node"}) {
    if (name.size() > ending.size() && name.ends_with(ending)) name.resize(name.size() - ending.size());
  }
  return name;
}

/// The columns that a header row names as an edge's two ends. Names that belong together come before those that do not,
/// and "start" and "end" after the others, since they are as often times.
std::optional<named_ends> named_columns(std::span<const std::string_view> header) {
  std::vector<std::string> names(header.size());
  std::ranges::transform(header, names.begin(), plain_column_name);
  const auto column_of = [&names](std::string_view name) {
    return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  };
  std::vector<std::pair<bool, end_columns>> pairs;
  end_columns earliest{names.size(), names.size()};
  for (const auto& [from, to] : usual_end_names) {
    const end_columns columns{column_of(from), column_of(to)};
    if (std::ranges::max(columns) < names.size()) pairs.emplace_back(from == "start", columns);
    earliest = {std::min(earliest[0], columns[0]), std::min(earliest[1], columns[1])};
  }
  if (std::ranges::max(earliest) == names.size()) return std::nullopt;
  if (pairs.empty()) return named_ends{earliest, true};
  const auto [may_be_times, columns] = std::ranges::min(pairs);
  return named_ends{columns, pairs.size() == 1 && !may_be_times};
}

/// A column that the user chose, by its number from 1 or by its name in this row.
std::optional<std::size_t> chosen_column(std::string_view choice, std::span<const std::string_view> header) {
  if (const auto number = parse_integer<std::uint32_t>(choice)) {
    if (*number == 0) fail("columns are numbered from 1");
    return *number - 1;
  }
  auto found = std::ranges::find(header, choice);
  if (found == header.end()) found = std::ranges::find(header, lower_case(choice), lower_case);
  return found == header.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - header.begin()));
}

std::optional<end_columns> chosen_columns(const topologies::edge_columns& choice,
                                          std::span<const std::string_view> header) {
  const std::optional<std::size_t> from = chosen_column(choice.from, header);
  const std::optional<std::size_t> to = chosen_column(choice.to, header);
  if (!from || !to) return std::nullopt;
  if (from == to) fail("an edge's two ends need two columns, but both are column ", *from + 1);
  return end_columns{*from, *to};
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

rows_below look_below(const table_rows& header, end_columns columns) {
  const std::span<const std::string_view> names = header.values();
  rows_below found{false, std::vector(names.size(), true)};
  for (table_rows rows = header; rows.next() && !found.mentions_it; ++found.count) {
    const std::span<const std::string_view> fields = rows.values();
    found.is_wider = found.is_wider && fields.size() == names.size() + 1;
    for (std::size_t column = 0; column < names.size(); ++column) {
      if (found.is_numbers[column])
        found.is_numbers[column] = column < fields.size() && looks_like_number(fields[column]);
    }
    for (const std::size_t column : columns) {
      for (const std::size_t named : columns)
        found.mentions_it |= column < fields.size() && named < names.size() && fields[column] == names[named];
    }
  }
  return found;
}

/// Nothing if the row is no header.
std::optional<edge_layout> as_header(const table_rows& row, const graph_reading& reading, bool is_first,
                                     graph_draft& graph) {
  const std::span<const std::string_view> names = row.values();
  const std::optional<end_columns> chosen = reading.columns ? chosen_columns(*reading.columns, names) : std::nullopt;
  if (reading.columns && !chosen) return std::nullopt;
  const bool is_chosen_by_name = chosen && !chosen_columns(*reading.columns, {});
  const bool is_known = reading.format == topologies::graph_format::edge_table || is_chosen_by_name;
  const bool has_index = names.size() > 2 && names_an_index(names[0]);
  const std::optional<named_ends> named = named_columns(names);
  if (!is_known && !named && !has_index && std::ranges::any_of(names, looks_like_number)) return std::nullopt;
  const end_columns unnamed = has_index ? end_columns{1, 2} : first_two_columns;
  const end_columns columns = chosen.value_or(named ? named->columns : unnamed);
  const rows_below below = look_below(row, columns);
  // R leaves out the name of the column that names the rows.
  const bool is_short = below.is_wider && below.count > 0 && row.starts_with_quotation_mark();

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
  if (!is_header) return std::nullopt;
  edge_layout layout{row, columns, chosen || (named && named->is_certain), {names.begin(), names.end()}};
  if (!is_short) return layout;
  layout.names.emplace(layout.names.begin());
  layout.ends =
      chosen ? chosen_columns(*reading.columns, std::vector<std::string_view>(layout.names.begin(), layout.names.end()))
                   .value()
             : end_columns{columns[0] + 1, columns[1] + 1};
  return layout;
}

/// Rows above a header are titles, unless they have its shape.
std::optional<edge_layout> find_header(table_rows row, const graph_reading& reading, graph_draft& graph) {
  constexpr int most_titles = 5;
  std::vector<std::ptrdiff_t> title_widths;
  while (std::ssize(title_widths) <= most_titles && row.next()) {
    const std::ptrdiff_t width = filled(row.values());
    const bool may_be_header = width >= 2 && std::ranges::count(title_widths, width) == 0;
    if (auto layout = may_be_header ? as_header(row, reading, title_widths.empty(), graph) : std::nullopt) {
      if (!title_widths.empty())
        graph.warn("what stands above the header, on line ", row.line(), ", was taken as a title");
      return layout;
    }
    if (std::ranges::all_of(row.values(), looks_like_number)) break;
    title_widths.push_back(width);
  }
  return std::nullopt;
}

}  // namespace

edge_layout find_edge_layout(const table_rows& start, const graph_reading& reading, graph_draft& graph) {
  if (reading.format != topologies::graph_format::edge_list) {
    if (std::optional<edge_layout> layout = find_header(start, reading, graph)) return std::move(*layout);
  }
  if (!reading.columns) return {start};
  const std::optional<end_columns> chosen = chosen_columns(*reading.columns, {});
  if (!chosen)
    fail("there is no header with the columns ", quote(reading.columns->from), " and ", quote(reading.columns->to));
  return {start, *chosen, true};
}

}  // namespace topolife::detail
