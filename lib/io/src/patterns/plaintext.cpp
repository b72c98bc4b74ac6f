// Plaintext: a character for each cell, and a line for each row.
#include "patterns/formats.hpp"
#include "patterns/marks.hpp"
#include "patterns/stated_size.hpp"
#include "topology/geometry.hpp"

#include <algorithm>
#include <span>

namespace topolife::detail {
namespace {

bool has_letter(std::string_view line) {
  return std::ranges::any_of(lower_case(line), [](char c) { return c >= 'a' && c <= 'z'; });
}

/// Tells rows from the other lines, given each trimmed line in turn. A "#" may start a comment or be a live cell, and
/// only the rest of the drawing shows which.
class row_finder {
 public:
  enum class kind : std::uint8_t { blank, comment, size, row };

  explicit row_finder(std::string_view text) {
    mark_set unhashed;
    mark_set wordless;
    std::vector<std::string_view> numbers;  // The first lines, if they could be the size.
    for (line_reader lines(text); lines.next();) {
      const std::string_view line = trimmed(lines.line());
      if (line.empty() || line.starts_with('!')) continue;
      const bool is_hashed = line.starts_with('#');
      if (is_hashed && has_letter(line)) {
        has_words_ = true;
      } else if (wordless.size() == 0 && numbers.size() < 2 && stated_size::in(line)) {
        numbers.push_back(line);
      } else {
        wordless.add(line);
        if (!is_hashed) unhashed.add(line);
      }
    }
    const bool has_other_marks = wordless.has_both_kinds() && !wordless.contains("0") && !wordless.contains("1");
    for (std::size_t k = 0; k < numbers.size(); ++k) {
      if (k == size_lines_ && (has_other_marks || !may_be_row(numbers[k])) && take_size(numbers[k])) continue;
      wordless.add(numbers[k]);
      unhashed.add(numbers[k]);
    }
    is_in_hashes_ = wordless.is_drawn_in("#");
    is_without_hashes_ = unhashed.has_both_kinds() && !unhashed.contains("#");
  }

  const std::optional<stated_size>& size() const { return size_; }
  std::size_t size_lines() const { return size_lines_; }

  kind operator()(std::string_view line) {
    if (line.empty()) return kind::blank;
    if (line.starts_with('!')) return kind::comment;
    if (line.starts_with('#') && !is_hashed_row(line)) {
      follows_comment_ = true;
      return kind::comment;
    }
    if (lines_seen_++ < size_lines_) return kind::size;
    follows_row_ = true;
    return kind::row;
  }

 private:
  /// A row may be drawn in 0s and 1s.
  static bool may_be_row(std::string_view line) {
    return consists_of(line, "01x ") && line.find("10 ") == std::string_view::npos;
  }

  bool take_size(std::string_view line) {
    const std::optional<stated_size> size = size_ ? size_->continued_by(line) : stated_size::in(line);
    if (!size) return false;
    size_ = size;
    ++size_lines_;
    return true;
  }

  bool is_hashed_row(std::string_view line) const {
    // Among comments in words, a line of only hashes and spaces is more likely to be a gap.
    const bool may_be_gap = has_words_ && !follows_row_ && (line.size() == 1 || line[1] == ' ');
    if (is_in_hashes_ && !has_letter(line)) return !may_be_gap;
    const bool is_ruled_line = is_without_hashes_ && consists_of(line, "#");
    const bool is_empty_author = follows_comment_ && (line == "#O" || line == "#o");
    return line.size() > 1 && consists_of(line, "#._*OoX") && !is_ruled_line && !is_empty_author;
  }

  std::optional<stated_size> size_;
  std::size_t size_lines_ = 0;
  std::size_t lines_seen_ = 0;
  bool has_words_ = false;
  bool is_in_hashes_ = false;
  bool is_without_hashes_ = false;
  bool follows_comment_ = false;
  bool follows_row_ = false;
};

/// Calls `visit` with the reader at each row, the row trimmed, and its y. A blank line between rows is a row too.
template <std::invocable<const line_reader&, std::string_view, coordinate> Visit>
void for_each_drawn_row(std::string_view text, row_finder kind_of, const Visit& visit) {
  coordinate y = 0;
  bool has_begun = false;
  for (line_reader lines(text); lines.next();) {
    const std::string_view line = trimmed(lines.line());
    const row_finder::kind kind = kind_of(line);
    if (kind == row_finder::kind::row) visit(lines, line, y);
    if (kind == row_finder::kind::row || (kind == row_finder::kind::blank && has_begun)) ++y;
    has_begun |= kind != row_finder::kind::blank;
  }
}

/// What all the rows together show.
struct drawing_layout {
  mark_set marks;
  /// A margin that every row has is an indent. Beyond it, a space is a dead cell.
  std::size_t indent = std::string_view::npos;
  std::size_t width = 0;
  std::size_t rows = 0;
  /// From the first row to the last, with the blank ones between.
  std::size_t height = 0;
  /// The characters for each cell: 2 where spaces only part the marks, as in ". O .".
  std::size_t pitch = 1;
};

drawing_layout layout_of(std::string_view text, const row_finder& finder) {
  drawing_layout layout;
  bool is_spaced = true;
  coordinate top = 0;
  for_each_drawn_row(text, finder, [&](const line_reader& lines, std::string_view row, coordinate y) {
    const std::size_t margin = lines.line().find_first_not_of(" \t");
    if (layout.rows++ == 0) top = y;
    is_spaced = is_spaced && (layout.rows == 1 || margin == layout.indent);
    layout.indent = std::min(layout.indent, margin);
    layout.height = static_cast<std::size_t>(y - top) + 1;
    layout.marks.add(row);
    std::size_t column = 0;
    for (; !row.empty(); ++column) is_spaced &= (take_mark(row) == " ") == (column % 2 == 1);
    layout.width = std::max(layout.width, column);
  });
  if (is_spaced && layout.marks.size() > 1) layout.pitch = 2;
  layout.width = (layout.width + layout.pitch - 1) / layout.pitch;
  return layout;
}

bool is_row_of_numbers(std::string_view line) {
  return std::ranges::all_of(words_of(line.substr(0, line.find(" #")), " \t,;:()[]\""),
                             [](std::string_view word) { return parse_real(word).has_value(); });
}

}  // namespace

bool looks_like_plaintext(const glimpse& seen) {
  std::span<const std::string_view> rows = seen.data;
  const bool may_have_hashed_rows = !rows.empty() && rows.front() == seen.first && seen.hashed.size() > 1;
  for (int side = 0; side < 2; ++side) {
    if (rows.size() > (may_have_hashed_rows ? 0U : 1U) && stated_size::in(rows.front())) rows = rows.subspan(1);
  }
  const auto may_be_drawing = [](const mark_set& marks) { return marks.size() <= 2 || marks.is_all_known(); };
  if (!rows.empty()) {
    if (consists_of(seen.data.front(), "._*OoX#")) return true;
    mark_set marks;
    for (const std::string_view row : rows) marks.add(row);
    if (!may_be_drawing(marks) || std::ranges::all_of(rows, is_row_of_numbers)) return false;
  }
  const row_finder finder(seen.text);
  if (rows.empty() && finder.size_lines() != seen.data.size()) return false;
  const drawing_layout layout = layout_of(seen.text, finder);
  // One row of strange marks may be a word, and a lone "#" an empty comment.
  return may_be_drawing(layout.marks) && (layout.rows > 1 || layout.marks.is_all_known()) &&
         layout.width > (rows.empty() ? 1 : 0);
}

pattern read_plaintext(const shared_text& text) {
  pattern file;
  const row_finder finder(*text);
  row_finder kind_of = finder;
  for (line_reader lines(*text); lines.next();) {
    const std::string_view line = trimmed(lines.line());
    if (kind_of(line) == row_finder::kind::comment) read_comment(lines, line, file.header);
  }
  const drawing_layout layout = layout_of(*text, finder);
  if (layout.rows == 0 && !file.header.offset) fail("the file is empty but for comments");
  if (finder.size() && !finder.size()->holds(layout.width, layout.height))
    finder.size()->refuse(layout.width, layout.height);
  file.size = any_point{static_cast<coordinate>(layout.width), static_cast<coordinate>(layout.rows)};

  file.for_each_run = [text, finder, layout, key = mark_key(layout.marks, file.warnings)](const run_visitor& visit) {
    for_each_drawn_row(*text, finder, [&](const line_reader& lines, std::string_view row, coordinate y) {
      const auto x = static_cast<coordinate>(lines.line().find_first_not_of(" \t") - layout.indent);
      key.read_row(lines, row, {x, y}, layout.pitch, visit);
    });
  };
  return file;
}

void write_plaintext(const world_data& world, const pattern_header& header, const text_sink& out) {
  constexpr double most_characters = 1 << 28;
  const std::optional<any_region> box = bounds_in_file(world, header, 2, "plaintext");
  if (has_many_states(world)) fail("plaintext holds only two states; RLE, macrocell and coords hold more");
  if (box && volume(*box) > most_characters)
    fail<limit_error>("plaintext is limited to 2^28 cells, dead or alive; RLE is not");

  // The format has no position, so our own line always gives one.
  const any_point corner = box ? box->min : any_point{0, 0};
  pattern_header own = header;
  own.offset = corner + header.offset.value_or(any_point{0, 0});
  out(comment_lines(own, '!'));

  any_point place = corner;
  for_each_run_in_file(world, header, 2, [&](const run& cells) {
    for (; place[1] < cells.start[1]; place = {corner[0], place[1] + 1}) out(place[0] == corner[0] ? ".\n" : "\n");
    out(std::string(static_cast<std::size_t>(cells.start[0] - place[0]), '.'));
    out(std::string(static_cast<std::size_t>(cells.length), 'O'));
    place[0] = cells.start[0] + cells.length;
  });
  if (box) out("\n");
}

}  // namespace topolife::detail
