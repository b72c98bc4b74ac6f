// The formats that draw a character a cell: plaintext, Life 1.05, and our own display.
#include "display/bordered_text.hpp"
#include "display/drawing.hpp"
#include "patterns/formats.hpp"
#include "topology/geometry.hpp"

#include <bitset>

namespace topolife::detail {
namespace {

void read_row(const line_reader& lines, std::string_view row, any_point place, const run_visitor& visit) {
  for (std::size_t column = 0; column < row.size(); ++column, ++place[0]) {
    const std::optional<bool> is_live = is_live_mark(row[column]);
    if (!is_live)
      lines.refuse("column ", column + 1, " of ", quote(row), " is neither a live cell (O or *) nor a dead one (.)");
    if (*is_live) visit({place, 1, 1, lines.number()});
  }
}

/// Tells plaintext's comments from its rows, given each line in turn.
class comment_finder {
 public:
  explicit comment_finder(bool is_in_hashes) : is_in_hashes_(is_in_hashes) {}

  bool operator()(std::string_view line) {
    if (!line.starts_with('#')) return line.starts_with('!');
    const bool is_row = is_row_of_marks(line, has_hash_comment_) || (is_in_hashes_ && consists_of(line, "#._ "));
    has_hash_comment_ |= !is_row;
    return !is_row;
  }

 private:
  bool is_in_hashes_;
  bool has_hash_comment_ = false;
};

/// Two kinds of live mark and no dead one are more likely to be one of each.
void require_dead_mark(const std::bitset<256>& used) {
  const auto is_used = [&used](char mark) { return used[static_cast<unsigned char>(mark)]; };
  if (std::ranges::count_if(live_marks, is_used) > 1 && std::ranges::none_of(dead_marks, is_used))
    fail("it is drawn in two marks that can each mean a live cell; draw the dead ones as dots");
}

}  // namespace

bool is_row_of_marks(std::string_view line, bool follows_comment) {
  const bool is_bare_comment = line == "#O" || line == "#o";
  return line.size() > 1 && consists_of(line, "#._*OoX") && !(follows_comment && is_bare_comment);
}

bool is_drawn_in_hashes(std::string_view text) {
  // Among comments in words, a line of only hashes and spaces is more likely to be a rule or a gap.
  bool has_words = false;
  bool has_plain_row = false;
  bool has_hash = false;
  for (line_reader lines(text); lines.next();) {
    const std::string_view line = trimmed(lines.line());
    const bool is_row = consists_of(line, "#._ ");
    if (!is_row && !line.starts_with('!') && (!line.starts_with('#') || is_row_of_marks(line, false))) return false;
    has_words |= !is_row && line.starts_with('#');
    has_plain_row |= is_row && line.size() > 1;
    has_hash |= is_row && line.find('#') != std::string_view::npos;
  }
  return has_hash && has_plain_row && !has_words;
}

pattern read_plaintext(const shared_text& text) {
  pattern file;
  const bool is_in_hashes = is_drawn_in_hashes(*text);
  std::bitset<256> used;
  any_point size{0, 0};
  // A margin that every row has is an indent. Beyond it, a space is a dead cell.
  std::size_t indent = text->size();
  comment_finder is_comment(is_in_hashes);
  for (line_reader lines(*text); lines.next();) {
    const std::string_view line = trimmed(lines.line());
    if (is_comment(line)) {
      read_comment(lines, line, file.header);
    } else if (!line.empty()) {
      indent = std::min(indent, lines.line().find_first_not_of(" \t"));
      size = {std::max(size[0], std::ssize(line)), size[1] + 1};
      for (const char mark : line) used[static_cast<unsigned char>(mark)] = true;
    }
  }
  if (size[1] == 0 && !file.header.offset) fail("the file is empty but for comments");
  require_dead_mark(used);
  file.size = size;

  file.for_each_run = [text, indent, is_in_hashes](const run_visitor& visit) {
    coordinate y = 0;
    bool has_begun = false;
    comment_finder is_skipped(is_in_hashes);
    for (line_reader lines(*text); lines.next();) {
      const std::string_view line = trimmed(lines.line());
      has_begun |= !line.empty();
      if (!has_begun || is_skipped(line)) continue;
      if (!line.empty())
        read_row(lines, line, {static_cast<coordinate>(lines.line().find_first_not_of(" \t") - indent), y}, visit);
      ++y;
    }
  };
  return file;
}

pattern read_life_105(const shared_text& text) {
  pattern file;
  file.placed = pattern::anchor::absolute;
  bool has_cells = false;
  for (line_reader lines(*text); lines.next();) {
    const std::string_view line = trimmed(lines.line());
    has_cells |= !line.empty() && !line.starts_with('#');
    if (const auto rule = tagged_value(line, 'R')) file.header.rule = *rule;
    if (lower_case(line) == "#n") file.header.rule = "B3/S23";
    if (starts_with_any_case(line, "#d") || starts_with_any_case(line, "#c")) read_comment(lines, line, file.header);
  }
  if (!has_cells) fail("the file is empty but for comments");

  file.for_each_run = [text](const run_visitor& visit) {
    any_point place{0, 0};
    for (line_reader lines(*text); lines.next();) {
      const std::string_view line = trimmed(lines.line());
      if (starts_with_any_case(line, "#p")) {
        const std::vector<std::string_view> words = words_of(line.size() == 2 ? "0 0" : line.substr(2));
        if (words.size() != 2) lines.refuse("#P needs two numbers, but this is ", quote(line));
        place = {read_number(lines, words[0], "x"), read_number(lines, words[1], "y")};
      } else if (!line.empty() && !line.starts_with('#')) {
        read_row(lines, line, place, visit);
        ++place[1];
      }
    }
  };
  return file;
}

pattern read_display(const shared_text& text) {
  // Borders show where the picture begins, so an indent before them is only that.
  std::string picture = *text;
  if (const std::string_view content = trimmed(*text); content.starts_with('|') || content.starts_with('+')) {
    picture.clear();
    for (line_reader lines(content); lines.next();) picture += concat(trimmed(lines.line()), '\n');
  }
  const auto drawn = std::make_shared<const drawn_box>(read_bordered_text(picture));

  const auto state_at = [drawn, box = box_of_size(drawn->lengths)](const any_point& cell) -> any_state {
    return drawn->is_alive[index_in(box, cell)] ? 1 : 0;
  };
  pattern file = pattern_of_box(drawn->lengths, state_at);
  file.bare_format = file_format::text;
  file.header.topology = "box:" + joined(drawn->lengths, "x");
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
