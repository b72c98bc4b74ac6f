// One cell a line: its coordinates or its name, then " : STATE" where that is not 1.
#include "bytes/fields.hpp"
#include "patterns/formats.hpp"
#include "patterns/number_rows.hpp"

#include <algorithm>
#include <utility>

namespace topolife::detail {
namespace {

constexpr std::string_view separators = " \t,;()[]\"";

bool is_column_names(std::string_view line) { return consists_of(lower_case(line), "xyzw,;\" \t") && line.size() > 1; }

struct cell_entry {
  std::string_view cell;
  any_state state = 1;
};

/// Nothing for a row that a spreadsheet has left empty.
std::optional<cell_entry> entry_in(const line_reader& lines, std::string_view row) {
  row = trimmed(row);
  if (consists_of(row, ",;")) return std::nullopt;
  // A name may hold a colon, but numbers may not.
  const std::size_t colon = row.rfind(':');
  const bool has_state = colon != std::string_view::npos && colon > 0 &&
                         (row[colon - 1] == ' ' || consists_of(row.substr(0, colon), "0123456789+-,() \t"));
  if (!has_state) return cell_entry{row};
  const auto state = number_between<any_state>(lines, trimmed(row.substr(colon + 1)), 0, max_states - 1, "the state");
  return cell_entry{trimmed(row.substr(0, colon)), state};
}

/// Brackets end the rows only in a list of lists or of tuples, as Python and JSON write one.
number_rows rows_of_cells(std::string_view text) {
  std::string start;
  for (number_rows rows(text); consists_of(start, "[( \t") && rows.next();) {
    if (start.empty() && is_column_names(rows.row())) continue;
    // The list may have a name before it.
    const std::size_t bracket = rows.row().find_first_of("[(");
    start += rows.row().substr(start.empty() && bracket != std::string_view::npos ? bracket : 0);
  }
  const bool is_list =
      std::ranges::count(start, '(') + std::ranges::count(start, '[') > 1 && start.find(':') == std::string::npos;
  if (!is_list) return number_rows(text);
  const std::size_t innermost = start.find_last_of("[(", start.find_first_of("])"));
  return number_rows(text, innermost != std::string::npos && start[innermost] == '(' ? "()" : "[]");
}

void visit_points(std::string_view text, std::size_t dimensions, const run_visitor& visit) {
  number_rows rows = rows_of_cells(text);
  const line_reader& lines = rows.lines();
  for (bool is_first = true; rows.next();) {
    const std::optional<cell_entry> entry = entry_in(lines, rows.row());
    if (!entry || (std::exchange(is_first, false) && is_column_names(entry->cell))) continue;
    if (rows.depth_in_list() > 1) lines.refuse("a list of cells has two levels of brackets, and this has more");
    const auto [cell, state] = *entry;
    const std::vector<std::string_view> words = words_of(cell, separators);
    if (words.size() != dimensions || words.empty()) {
      lines.refuse(quote(cell), " has ", counted(std::ssize(words), "coordinate"), ", but the first cell has ",
                   dimensions);
    }
    if (dimensions > max_dimensions) lines.refuse<limit_error>(dimensions, " coordinates pass the limit of 16");
    any_point p = any_point::filled(dimensions);
    for (std::size_t axis = 0; axis < dimensions; ++axis) p[axis] = read_number(lines, words[axis], "a coordinate");
    if (state != 0) visit({p, 1, state, lines.number()});
  }
  if (rows.depth() > 0) lines.refuse("a bracket is not closed");
  rows.refuse_stray_numbers();
}

void visit_labels(std::string_view text, const label_visitor& visit) {
  for (line_reader lines(text); lines.next();) {
    if (trimmed(lines.line()).starts_with('#')) continue;
    const std::optional<cell_entry> entry = entry_in(lines, lines.line());
    if (!entry) continue;
    cell_words label;
    for (const std::string_view word : words_of(entry->cell)) label.push_back(word == "%" ? "" : unescaped(word));
    visit(label, entry->state, lines.number());
  }
}

}  // namespace

bool looks_like_coords(const glimpse& seen) {
  const auto is_cell = [](std::string_view row) {
    return std::ranges::any_of(row, is_digit) && consists_of(row, "0123456789+-:,;()[]\" \t");
  };
  if (number_rows list = rows_of_cells(seen.text);
      list.next() && list.depth_in_list() > 0 && list.warnings().empty() && is_cell(list.row()))
    return true;

  // What stands before the first cell may be the names of the columns, or the brackets that open a list.
  number_rows rows(seen.text);
  bool has_names = false;
  while (rows.next() && consists_of(lower_case(rows.row()), "xyzw,;\"[( \t"))
    has_names |= words_of(rows.row(), separators).size() > 1;
  const std::string_view row = trimmed(rows.row());
  // Under such names, it is the reader that can say what is wrong with a row.
  if (has_names) return std::ranges::any_of(row, is_digit);
  if (row.size() > 1 && row[0] == '0' && is_digit(row[1])) return false;  // More likely a row of a grid.
  return is_cell(row);
}

pattern read_coords(const shared_text& text) {
  pattern file;
  file.placed = pattern::anchor::absolute;
  file.follows_golly = false;
  file.dimensions = 0;
  for (line_reader lines(*text); lines.next();) {
    const std::string_view line = trimmed(lines.line());
    if (line.starts_with('#')) read_comment(lines, line, file.header);
  }
  number_rows rows = rows_of_cells(*text);
  while ((file.dimensions == 0 || rows.has_brackets()) && rows.next()) {
    if (file.dimensions == 0 && !is_column_names(rows.row()))
      file.dimensions = words_of(rows.row().substr(0, rows.row().find(':')), separators).size();
  }
  file.warnings_as_points = rows.warnings();

  file.for_each_run = [text, dimensions = file.dimensions](const run_visitor& visit) {
    visit_points(*text, dimensions, visit);
  };
  file.for_each_label = [text](const label_visitor& visit) { visit_labels(*text, visit); };
  return file;
}

void write_coords(const world_data& world, const pattern_header& header, const text_sink& out) {
  population_of(world);
  out(comment_lines(header, '#'));
  std::string line;
  for_each_live(world, [&](const any_cell& cell, any_state state) {
    line.clear();
    for (const coordinate value : cell.coordinates()) (line += std::to_string(value)) += ' ';
    if (line.empty()) {
      // A lone "%" is the empty name.
      const cell_words words = cell_access::spelling(cell);
      if (words == cell_words{"?"} && !cell_access::type(cell).parse(words)) {
        fail("cells of this type have no names to save; give the type an operator<<");
      }
      for (const std::string& word : words) line += (word.empty() ? "%" : escaped(word, "#:=!,;")) + ' ';
    }
    if (state > 1) line += concat(": ", state, ' ');
    if (line.empty()) line = "% ";
    line.back() = '\n';
    out(line);
  });
}

}  // namespace topolife::detail
