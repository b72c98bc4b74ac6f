// Life 1.05 and 1.06, and Xlife's files, which they came from. Real files pay little heed to the version that they
// give, so each line speaks for itself: a tag, a row of the block that the last "#P" placed, or a cell's coordinates.
#include "patterns/formats.hpp"
#include "patterns/marks.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

enum class life_line : std::uint8_t { blank, tag, block, row, cell };

/// Tells what each line is, given each trimmed line in turn.
class life_line_finder {
 public:
  explicit life_line_finder(std::string_view text) {
    for (line_reader lines(text); lines.next() && !has_live_marks_;) {
      const std::string_view line = trimmed(lines.line());
      has_live_marks_ = consists_of(line, ". *Oo") && !consists_of(line, ". ");
    }
  }

  life_line operator()(std::string_view line) {
    if (line.empty()) return life_line::blank;
    // Only a number, or nothing, tells "#P" from the start of a comment.
    if (starts_with_any_case(line, "#p") && consists_of(trimmed(line.substr(2)).substr(0, 1), "+-0123456789")) {
      is_in_block_ = true;
      return life_line::block;
    }
    // A block may be drawn in hashes. One that is drawn in digits is a row too, and is refused as such.
    const bool is_drawn = (!has_live_marks_ && consists_of(line, "#.")) || consists_of(line, "01");
    if (is_in_block_ && is_drawn) return life_line::row;
    if (line.starts_with('#') || line.starts_with('!')) return life_line::tag;
    const bool names_columns = line.find_first_of("yY") != std::string_view::npos;
    if (!names_columns && std::ranges::none_of(line, is_digit)) return life_line::row;
    is_in_block_ = false;
    return life_line::cell;
  }

 private:
  bool has_live_marks_ = false;
  bool is_in_block_ = false;
};

any_point read_pair(const line_reader& lines, std::string_view text, std::string_view what) {
  const std::vector<std::string_view> words = words_of(text);
  if (words.size() != 2) lines.refuse(what, " needs two numbers, but this is ", quote(trimmed(lines.line())));
  return {read_number(lines, words[0], "x"), read_number(lines, words[1], "y")};
}

void read_life_tag(const line_reader& lines, std::string_view line, pattern& file) {
  const std::string lower = lower_case(line);
  // Xlife's "#A" and "#R" only announce coordinates.
  if (lower.starts_with("#life 1.") || lower == "#a" || lower == "#r") return;
  if (lower == "#n") {
    file.header.rule = "B3/S23";
  } else if (is_position_line(line)) {
    warn_left_out(lines, "as in Golly, coordinates are taken as they stand", file);
  } else if (const auto rule = tagged_value(line, 'R')) {
    file.header.rule = *rule;
  } else if (line.starts_with("#I ")) {
    warn_left_out(lines, "patterns that a file includes are not read", file);
    file.has_unread_cells = true;
  } else {
    read_comment(lines, line, file.header);
  }
}

void visit_blocks(std::string_view text, const run_visitor& visit) {
  any_point place{0, 0};
  life_line_finder kind_of(text);
  coordinate indent = 0;  // That of the block's own line. Beyond it, a space is a dead cell.
  for (line_reader lines(text); lines.next();) {
    const std::string_view line = trimmed(lines.line());
    const life_line kind = kind_of(line);
    const auto margin = static_cast<coordinate>(lines.line().find_first_not_of(' '));
    if (kind == life_line::block) {
      place = read_pair(lines, line.size() == 2 ? "0 0" : line.substr(2), "#P");
      indent = margin;
    }
    if (kind == life_line::cell) visit({read_pair(lines, line, "a cell"), 1, 1, lines.number()});
    if (kind != life_line::row) continue;
    mark_key().read_row(lines, line, {place[0] + std::max<coordinate>(margin - indent, 0), place[1]}, 1, visit);
    ++place[1];
  }
}

}  // namespace

bool has_life_marker(const glimpse& seen) {
  const auto is_telling = [](std::string_view line) {
    return is_rule_line(line) || line == "#P" || (is_position_line(line) && !line.starts_with("#R"));
  };
  // RLE with no header may have these tags too.
  const bool may_be_rle = !seen.first.starts_with('!') && looks_like_rle(seen);
  return seen.has_tag("#life 1.") || (std::ranges::any_of(seen.hashed, is_telling) && !may_be_rle);
}

pattern read_life(const shared_text& text) {
  pattern file;
  file.placed = pattern::anchor::absolute;
  bool has_rows = false;
  bool has_coordinates = false;
  std::optional<line_reader> empty_block;
  life_line_finder kind_of(*text);
  for (line_reader lines(*text); lines.next();) {
    const std::string_view line = trimmed(lines.line());
    const life_line kind = kind_of(line);
    if (kind == life_line::tag) read_life_tag(lines, line, file);
    if (kind == life_line::block) empty_block = lines;
    if (kind == life_line::cell && empty_block)
      warn_left_out(*empty_block, "as in Golly, coordinates are taken as they stand", file);
    if (kind == life_line::row || kind == life_line::cell) empty_block.reset();
    has_rows |= kind == life_line::row;
    has_coordinates |= kind == life_line::cell;
  }
  // Life 1.06 has nothing else to write for an empty world.
  if (!has_rows && !has_coordinates && !starts_with_any_case(trimmed(*text), "#life 1.06"))
    fail("the file is empty but for comments");
  if (has_rows) {
    file.for_each_run = [text](const run_visitor& visit) { visit_blocks(*text, visit); };
    return file;
  }
  // A plain list may have all that coords may, such as states and more dimensions.
  const pattern list = read_coords(text);
  file.dimensions = list.dimensions;
  file.warnings_as_points = list.warnings_as_points;
  file.for_each_run = list.for_each_run;
  file.for_each_label = list.for_each_label;
  return file;
}

}  // namespace topolife::detail
