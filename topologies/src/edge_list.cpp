// Reads a table whose rows are edges, working out the separator and whether there is a header from the table itself.
#include <topolife/topologies/graph.hpp>

#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace topolife {
namespace detail {
namespace {

struct row {
  std::size_t line;
  std::string_view text;
};

bool is_comment(std::string_view line) {
  return line.starts_with('#') || line.starts_with('%') || line.starts_with("//") || starts_with_any_case(line, "sep=");
}

budgeted_vector<row> rows_of(std::string_view text) {
  budgeted_vector<row> rows("the list of edges");
  for (line_reader lines(text); lines.next();) {
    // NetworkX ends a row with a dictionary, which has separators of its own.
    const std::string_view line = lines.line().substr(0, std::min(lines.line().find(" {"), lines.line().find(" #")));
    if (consists_of(line, " \t,;") || is_comment(trimmed(line))) continue;
    rows.push_back({lines.number(), line});
  }
  if (text.starts_with("%%MatrixMarket") && !rows.empty()) rows.erase(rows.begin());  // It gives the size.
  return rows;
}

/// With a space for `separator`, any run of blanks separates. Nothing if a quotation mark is not closed.
std::optional<std::vector<std::string>> fields_of(std::string_view text, char separator) {
  std::vector<std::string> fields(1);
  bool is_quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"' && is_quoted && text.substr(at).starts_with("\"\"")) {
      fields.back() += text[at++];
    } else if (c == '"' && (is_quoted || trimmed(fields.back()).empty())) {
      is_quoted = !is_quoted;
    } else if (!is_quoted && (c == separator || (separator == ' ' && c == '\t'))) {
      fields.emplace_back();
    } else {
      fields.back() += c;
    }
  }
  for (std::string& field : fields) field = std::string(trimmed(field));
  if (separator == ' ') std::erase(fields, "");
  return is_quoted ? std::nullopt : std::optional(fields);
}

std::vector<std::string> fields_of(const row& one, char separator) {
  std::optional<std::vector<std::string>> fields = fields_of(one.text, separator);
  if (!fields) fail("line ", one.line, ": a quotation mark is not closed in ", quote(one.text));
  return *std::move(fields);
}

std::ptrdiff_t filled(const std::vector<std::string>& fields) {
  return std::ssize(fields) - std::ranges::count(fields, "");
}

bool is_number(std::string_view field) {
  return std::ranges::any_of(field, is_digit) && consists_of(field, "0123456789+-.,eE");
}

/// The first that splits most rows. Blanks come last, since names may hold them; but two numbers are not a name.
char separator_of(std::span<const row> rows) {
  for (const char separator : {'\t', ';', ','}) {
    const auto splits = [separator](const row& one) {
      if (one.text.find(separator) == std::string_view::npos) return false;
      const std::vector<std::string> fields = fields_of(one.text, separator).value_or(std::vector<std::string>{});
      if (filled(fields) < 2) return false;
      const std::vector<std::string_view> words = words_of(fields.front());
      return words.size() < 2 || !std::ranges::all_of(words, is_number);
    };
    if (2 * std::ranges::count_if(rows, splits) >= std::ssize(rows)) return separator;
  }
  return ' ';
}

/// The columns that a header row names as an edge's two ends.
std::optional<std::array<std::size_t, 2>> named_columns(const std::vector<std::string>& header) {
  constexpr std::array<std::string_view, 9> starts{"source", "src",   "from", "start", "head",
                                                   "node1",  "nodea", "id1",  "origin"};
  constexpr std::array<std::string_view, 9> ends{"target", "dst",   "to",  "end",        "tail",
                                                 "node2",  "nodeb", "id2", "destination"};
  std::vector<std::string> names;
  for (const std::string& field : header) {
    std::string& name = names.emplace_back(lower_case(field));
    std::erase_if(name, [](char c) { return c == ' ' || c == '_' || c == '-'; });
    for (const std::string_view ending : {"id", "node"}) {
      if (name.size() > ending.size() && name.ends_with(ending)) name.resize(name.size() - ending.size());
    }
  }
  const auto from = std::ranges::find_first_of(names, starts);
  const auto to = std::ranges::find_first_of(names, ends);
  if (from == names.end() || to == names.end()) return std::nullopt;
  return std::array{static_cast<std::size_t>(from - names.begin()), static_cast<std::size_t>(to - names.begin())};
}

/// A first row with no number in it is a header if it stands above a column of nothing but numbers.
bool heads_numbers(std::span<const row> rows, char separator) {
  const std::vector<std::string> first = fields_of(rows.front(), separator);
  if (rows.size() < 2 || std::ranges::any_of(first, is_number)) return false;
  for (std::size_t column = 0; column < first.size(); ++column) {
    const auto has_number = [&](const row& one) {
      const std::vector<std::string> fields = fields_of(one, separator);
      return column < fields.size() && is_number(fields[column]);
    };
    if (std::ranges::all_of(rows.subspan(1), has_number)) return true;
  }
  return false;
}

graph_builder parse_edges(std::string_view text) {
  const reservation text_memory(static_cast<double>(text.size()), "the file's text");
  if (trimmed(text).starts_with('<')) fail("line 1: this is HTML or XML, not a list of edges");
  const budgeted_vector<row> all = rows_of(text);
  const char separator = separator_of(all);

  // Whatever stands above a header row is a title.
  std::span<const row> rows = all;
  constexpr std::size_t most_titles = 5;
  std::array<std::size_t, 2> columns{0, 1};
  for (std::size_t index = 0; index < std::min(rows.size(), most_titles); ++index) {
    const std::vector<std::string> fields = fields_of(rows[index], separator);
    const auto named = named_columns(fields);
    if (named || (filled(fields) >= 2 && heads_numbers(rows.subspan(index), separator))) {
      columns = named.value_or(columns);
      rows = rows.subspan(index + 1);
      break;
    }
    if (std::ranges::all_of(fields, is_number)) break;
  }

  graph_builder edges;
  std::vector<any_cell> ends;
  for (const row& one : rows) {
    const std::vector<std::string> fields = fields_of(one, separator);
    const auto is_missing = [&fields](std::size_t column) { return column >= fields.size() || fields[column].empty(); };
    if (std::ranges::any_of(columns, is_missing))
      fail("line ", one.line, ": an edge needs two nodes, but this is ", quote(one.text));
    for (const std::size_t column : columns) ends.emplace_back(fields[column]);
    if (constexpr std::size_t batch = 64; ends.size() < batch && &one != &rows.back()) continue;
    edges.add_each(ends);
    ends.clear();
  }
  if (edges.is_empty()) fail("there are no edges in it; each line should name two nodes");
  return edges;
}

}  // namespace
}  // namespace detail

space<std::string> topologies::read_graph(const std::filesystem::path& file, edges_are direction) {
  auto edges = detail::naming_errors(file.string(), [&] { return detail::parse_edges(detail::read_text(file)); });
  const std::string kind = direction == edges_are::directed ? "digraph:" : "graph:";
  return space<std::string>(std::move(edges).finish(direction, kind + file.string()));
}

space<std::string> topologies::read_graph(std::istream& in, edges_are direction) {
  detail::graph_builder edges = detail::parse_edges(detail::read_text(in));
  return space<std::string>(std::move(edges).finish(direction));
}

}  // namespace topolife
