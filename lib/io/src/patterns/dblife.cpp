// David Bell's dblife: plaintext in which a count may stand before a mark, as in "23.O15.3O". A file is really a
// script for his editor, so a line such as "5k10h@!" moves the cursor with vi's keys to where the rows start.
#include "bytes/fields.hpp"
#include "patterns/formats.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

bool is_cursor_move(std::string_view line) {
  const std::size_t end = line.find("@!");
  return end != std::string_view::npos && consists_of(line.substr(0, end), "-0123456789hjkl");
}

/// Removes the count from the front of a line, and leaves what it counts. With none, it is 1.
coordinate take_repeats(const line_reader& lines, std::string_view& rest) {
  const std::string_view count = rest.substr(0, rest.find_first_not_of("-0123456789"));
  rest.remove_prefix(count.size());
  if (rest.empty()) lines.refuse("the count ", quote(count), " has nothing after it to repeat");
  constexpr coordinate most = 1'000'000'000;
  return count.empty() ? 1 : number_between(lines, count, -most, most, "a count");
}

void move_cursor(const line_reader& lines, std::string_view keys, any_point& cursor) {
  for (; !keys.empty(); keys.remove_prefix(1)) {
    const coordinate steps = take_repeats(lines, keys);
    const char key = keys.front();
    cursor[key == 'h' || key == 'l' ? 0 : 1] += key == 'h' || key == 'k' ? -steps : steps;
  }
}

void read_counted_row(const line_reader& lines, std::string_view row, any_point place, const run_visitor& visit) {
  for (; !row.empty(); row.remove_prefix(1)) {
    const coordinate count = take_repeats(lines, row);
    if (count < 1 || !consists_of(row.substr(0, 1), ". Oo*"))
      lines.refuse("a row of dblife has only counts, dots and O, but this is ", quote(lines.line()));
    if (row.front() != '.' && row.front() != ' ') visit({place, count, 1, lines.number()});
    place[0] += count;
  }
}

}  // namespace

bool has_dblife_marker(const glimpse& seen) {
  line_reader lines(seen.text);
  return is_cursor_move(next_data_line(lines, "!#")) || (seen.first.starts_with('!') && looks_like_dblife(seen));
}

bool looks_like_dblife(const glimpse& seen) {
  bool has_count = false;
  bool has_cell = false;
  line_reader lines(seen.text);
  for (std::string_view row; !(row = next_data_line(lines, "!#")).empty();) {
    if (!consists_of(row, "0123456789.Oo*") || is_digit(row.back())) return false;
    has_count |= row.find_first_of("23456789") != std::string_view::npos;
    has_cell |= row.find_first_of("Oo*") != std::string_view::npos;
  }
  return has_count && has_cell;
}

pattern read_dblife(const shared_text& text) {
  pattern file;
  bool has_rows = false;
  for (line_reader lines(*text); lines.next();) {
    const std::string_view line = trimmed(lines.line());
    if (line.starts_with('!') || line.starts_with('#')) {
      read_comment(lines, line, file.header);
    } else if (is_cursor_move(line)) {
      if (has_rows) lines.refuse("of dblife's commands, only a move before the first row is read");
      file.placed = pattern::anchor::absolute;
    } else {
      has_rows |= !line.empty();
    }
  }
  if (!has_rows) fail("the file is empty but for comments");

  file.for_each_run = [text](const run_visitor& visit) {
    any_point cursor{0, 0};
    bool has_begun = false;
    for (line_reader lines(*text); lines.next();) {
      const std::string_view line = trimmed(lines.line());
      if (line.starts_with('!') || line.starts_with('#') || (line.empty() && !has_begun)) continue;
      if (is_cursor_move(line)) {
        move_cursor(lines, line.substr(0, line.find('@')), cursor);
        continue;
      }
      has_begun = true;
      read_counted_row(lines, line, cursor, visit);
      ++cursor[1];
    }
  };
  return file;
}

}  // namespace topolife::detail
