// Matrix Market: a banner, the size, and then either every entry or those that are listed with their places.
#include "graphs/graph_formats.hpp"

#include <algorithm>
#include <functional>

namespace topolife::detail {
namespace {

line_words next_matrix_entry(line_reader& lines, std::size_t fewest_words) {
  line_words words = next_words(lines, "%");
  if (words.empty()) lines.refuse("there are fewer entries than the header says, so the file was cut short");
  require_words(lines, words, fewest_words);
  return words;
}

/// The row and the column count from 1. The value has two parts if it is complex, and none in a pattern.
using entry_visitor = std::function<void(std::int64_t row, std::int64_t column, const line_words& value)>;

/// Fortran writes "D" before the exponent of a double.
std::string with_plain_exponent(std::string_view number) {
  std::string plain = lower_case(number);
  std::ranges::replace(plain, 'd', 'e');
  return plain;
}

/// Throws unless each part is a number.
bool is_zero_entry(const line_reader& lines, const line_words& value) {
  bool is_zero = !value.empty();
  for (const std::string_view part : value) {
    std::optional<double> number = parse_real(part);
    if (!number) number = parse_real(with_plain_exponent(part));
    if (!number) lines.refuse(quote(part), " is not a finite number");
    is_zero = is_zero && *number == 0;
  }
  return is_zero;
}

bool has_no_values(line_reader lines) {
  for (line_words words; !(words = next_words(lines, "%")).empty();) {
    if (words.size() > 2) return false;
  }
  return true;
}

/// The entries that are listed with their places. Each must have its value, unless they are a pattern.
void read_listed_entries(line_reader& lines, std::int64_t rows, std::int64_t columns, std::int64_t count,
                         std::size_t parts, std::string_view banner, const entry_visitor& add, graph_draft& graph) {
  const bool says_pattern = banner.find("pattern") != std::string_view::npos;
  const bool is_pattern = says_pattern || has_no_values(lines);
  if (is_pattern && !says_pattern && count > 0 && !banner.empty())
    graph.warn("no entry has a value, so the matrix was read as a pattern");
  for (; count > 0; --count) {
    const line_words words = next_matrix_entry(lines, 2);
    if (!is_pattern && words.size() < 2 + parts)
      lines.refuse("the entry ", quote(lines.line()), " has no ", words.size() == 2 ? "value" : "imaginary part");
    graph.leave_out(words, 2 + parts, lines.number());
    const std::span<const std::string_view> value = std::span(words).subspan(2, std::min(parts, words.size() - 2));
    add(node_in(lines, words[0], rows), node_in(lines, words[1], columns), {value.begin(), value.end()});
  }
}

/// Every entry of a matrix, column by column; or only its lower triangle, from so far below the diagonal.
void read_columns(line_reader& lines, std::int64_t rows, std::int64_t columns,
                  std::optional<std::int64_t> below_diagonal, std::size_t parts, const entry_visitor& add) {
  for (std::int64_t column = 1; column <= columns; ++column) {
    for (std::int64_t row = below_diagonal ? column + *below_diagonal : 1; row <= rows; ++row) {
      const line_words value = next_matrix_entry(lines, parts);
      if (value.size() > parts) lines.refuse("an array has one entry a line, but this is ", quote(lines.line()));
      if (!is_zero_entry(lines, value)) add(row, column, value);
    }
  }
}

/// `lines` is past the banner, which is in lower case and may be empty.
void read_below_banner(line_reader lines, const std::string& banner, graph_draft& graph) {
  const auto says = [&banner](std::string_view word) { return banner.find(word) != std::string::npos; };
  const bool is_symmetric = says("symmetric") || says("hermitian");
  const line_words size = next_words(lines, "%");
  require_words(lines, size, says("array") ? 2 : 3);
  const std::int64_t rows = number_between(lines, size[0], 1, most_graph_nodes, "the number of rows");
  const std::int64_t columns = number_between(lines, size[1], 1, most_graph_nodes, "the number of columns");
  const bool is_square = rows == columns;
  if (is_symmetric && !is_square) lines.refuse("a symmetric matrix must be square");
  if (!is_square)
    graph.warn("the matrix is not square, so its rows a1, a2, ... and its columns b1, b2, ... are different nodes");

  if (graph.reads_weights() && says("complex")) fail("line 1: the matrix is complex, and a weight must be real");
  const bool negates_mirror = graph.reads_weights() && says("skew");
  const std::size_t parts = says("complex") ? 2 : 1;

  const auto add = [&](std::int64_t row, std::int64_t column, const line_words& value) {
    const int from = graph.node(concat(is_square ? "" : "a", row));
    const int to = graph.node(concat(is_square ? "" : "b", column));
    if (!says("pattern") && is_zero_entry(lines, value)) return;
    stated_weight weight = weight_in(lines, value, 0);
    const std::string plain = graph.reads_weights() ? with_plain_exponent(weight.text) : "";
    if (parse_real(plain)) weight.text = plain;
    graph.edge(from, to, weight, is_symmetric && !negates_mirror ? stated_way::both_ways : stated_way::unsaid);
    if (negates_mirror) graph.edge(to, from, {spell_real(-read_real(lines, weight.text)), weight.line});
  };
  if (says("array")) {
    const std::int64_t below_diagonal = says("skew") ? 1 : 0;
    read_columns(lines, rows, columns, is_symmetric ? std::optional(below_diagonal) : std::nullopt, parts, add);
  } else {
    const std::int64_t count = number_between(lines, size[2], 0, rows * columns, "the number of entries");
    read_listed_entries(lines, rows, columns, count, parts, banner, add, graph);
  }
  if (!next_words(lines, "%").empty()) lines.refuse("there are more entries than the header says");
  graph.numbered_nodes(is_square ? "" : "a", rows);
  if (!is_square) graph.numbered_nodes("b", columns);
}

/// Three numbers, within the first two of which all entries lie. They are those of a square, or the third counts the
/// entries.
bool starts_with_matrix_size(std::string_view text) {
  const auto whole = [](std::string_view word) { return parse_integer<std::int64_t>(word).value_or(-1); };
  line_reader lines(text);
  const line_words size = next_words(lines, "%");
  if (size.size() != 3 || std::ranges::count(size, -1, whole) != 0) return false;
  std::int64_t entries = 0;
  for (line_words words; !(words = next_words(lines, "%")).empty(); ++entries) {
    for (const std::size_t side : {0U, 1U}) {
      if (side >= words.size() || whole(words[side]) < 1 || whole(words[side]) > whole(size[side])) return false;
    }
  }
  return entries == whole(size[2]) || size[0] == size[1];
}

}  // namespace

void read_matrix_market(std::string_view text, graph_draft& graph) {
  line_reader lines(text);
  const std::string banner = lower_case(next_data_line(lines, ""));
  read_below_banner(lines, banner, graph);
}

void read_bare_matrix_market(std::string_view text, graph_draft& graph) {
  if (!starts_with_matrix_size(text)) {
    graph.warn(
        "it has neither Matrix Market's banner nor a line of sizes that fits the rest, so it was read as a table");
    return read_graph_table(text, {}, graph);
  }
  graph.warn(
      "it has no Matrix Market banner, and its first row was taken as the sizes; --as edge-list reads that as an edge");
  read_below_banner(line_reader(text), "", graph);
}

}  // namespace topolife::detail
