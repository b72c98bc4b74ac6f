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

bool is_zero_entry(const line_words& value) {
  return !value.empty() && std::ranges::all_of(value, [](std::string_view part) { return parse_real(part) == 0; });
}

/// Every entry of a matrix, column by column; or only its lower triangle, from so far below the diagonal.
void read_columns(line_reader& lines, std::int64_t rows, std::int64_t columns,
                  std::optional<std::int64_t> below_diagonal, std::size_t parts, const entry_visitor& add) {
  for (std::int64_t column = 1; column <= columns; ++column) {
    for (std::int64_t row = below_diagonal ? column + *below_diagonal : 1; row <= rows; ++row) {
      const line_words value = next_matrix_entry(lines, parts);
      if (value.size() > parts) lines.refuse("an array has one entry a line, but this is ", quote(lines.line()));
      for (const std::string_view part : value) read_real(lines, part);
      if (!is_zero_entry(value)) add(row, column, value);
    }
  }
}

}  // namespace

void read_matrix_market(std::string_view text, graph_draft& graph) {
  line_reader lines(text);
  const std::string banner = lower_case(next_data_line(lines, ""));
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
    if (is_zero_entry(value) && !says("pattern")) return;
    const stated_weight weight = weight_in(lines, value, 0);
    graph.edge(from, to, weight, is_symmetric && !negates_mirror ? stated_way::both_ways : stated_way::unsaid);
    if (negates_mirror) graph.edge(to, from, {spell_real(-read_real(lines, weight.text)), weight.line});
  };
  if (says("array")) {
    const std::int64_t below_diagonal = says("skew") ? 1 : 0;
    read_columns(lines, rows, columns, is_symmetric ? std::optional(below_diagonal) : std::nullopt, parts, add);
  } else {
    for (auto left = number_between(lines, size[2], 0, rows * columns, "the number of entries"); left > 0; --left) {
      const line_words words = next_matrix_entry(lines, 2);
      graph.leave_out(words, 2 + parts, lines.number());
      const std::span<const std::string_view> value = std::span(words).subspan(2, std::min(parts, words.size() - 2));
      add(node_in(lines, words[0], rows), node_in(lines, words[1], columns), {value.begin(), value.end()});
    }
  }
  if (!next_words(lines, "%").empty()) lines.refuse("there are more entries than the header says");
  graph.numbered_nodes(is_square ? "" : "a", rows);
  if (!is_square) graph.numbered_nodes("b", columns);
}

}  // namespace topolife::detail
