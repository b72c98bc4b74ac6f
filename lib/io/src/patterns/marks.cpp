#include "patterns/marks.hpp"

#include "base/text/utf8.hpp"
#include "display/drawing.hpp"

#include <algorithm>
#include <array>

namespace topolife::detail {
namespace {

enum class customary : std::uint8_t { unknown, dead, live };

customary custom_of(std::string_view mark) {
  constexpr std::array<std::string_view, 6> also_live{"x", "@", "█", "■", "●", "⬛"};
  constexpr std::array<std::string_view, 6> also_dead{"-", "·", "░", "□", "○", "⬜"};
  if (const std::optional<bool> is_live = mark.size() == 1 ? is_live_mark(mark.front()) : std::nullopt)
    return *is_live ? customary::live : customary::dead;
  if (std::ranges::count(also_live, mark) != 0) return customary::live;
  return std::ranges::count(also_dead, mark) != 0 ? customary::dead : customary::unknown;
}

std::ptrdiff_t count_of_kind(const std::vector<std::string>& marks, customary kind) {
  return std::ranges::count(marks, kind, custom_of);
}

}  // namespace

std::string_view take_mark(std::string_view& row) {
  const bool is_ascii = static_cast<unsigned char>(row.front()) < 0x80;
  const std::string_view mark = row.substr(0, is_ascii ? 1 : std::max<std::size_t>(printable_bytes(row), 1));
  row.remove_prefix(mark.size());
  constexpr std::string_view as_emoji = "\uFE0F";
  if (!is_ascii && row.starts_with(as_emoji)) row.remove_prefix(as_emoji.size());
  return mark;
}

void mark_set::add(std::string_view row) {
  constexpr std::size_t most_marks = 20;
  while (!row.empty() && size() < most_marks) {
    if (const std::string_view mark = take_mark(row); mark != " " && !contains(mark)) marks_.emplace_back(mark);
  }
}

bool mark_set::contains(std::string_view mark) const { return std::ranges::find(marks_, mark) != marks_.end(); }

bool mark_set::is_all_known() const { return count_of_kind(marks_, customary::unknown) == 0; }

bool mark_set::has_both_kinds() const {
  return count_of_kind(marks_, customary::live) > 0 && count_of_kind(marks_, customary::dead) > 0;
}

bool mark_set::is_drawn_in(std::string_view live) const {
  return contains(live) && count_of_kind(marks_, customary::live) == 1 && (size() <= 2 || is_all_known());
}

mark_key::mark_key(const mark_set& used, std::vector<std::string>& warnings) {
  const std::vector<std::string>& marks = used.marks_;
  const std::ptrdiff_t live = count_of_kind(marks, customary::live);
  if (used.is_all_known()) {
    if (live > 1 && !used.has_both_kinds())
      fail("it is drawn in two marks that can each mean a live cell; draw the dead ones as dots");
    if (live == 0 && used.size() > 1)
      fail("it is drawn in two marks that can each mean a dead cell; draw the live ones as O");
    return;
  }
  // The row that has the stray mark will be refused. A "!" is one, since a row that started with it would be a comment.
  if (used.size() > 2 || used.contains("!")) return;
  if (count_of_kind(marks, customary::unknown) == 2) {
    fail("it is drawn in two marks, ", quote(marks[0]), " and ", quote(marks[1]),
         ", and either could mean a live cell; draw the dead ones as dots");
  }
  inferred_ = *std::ranges::find(marks, customary::unknown, custom_of);
  is_inferred_live_ = live == 0;
  warnings.push_back(concat(quote(inferred_), " was taken as a ", is_inferred_live_ ? "live" : "dead", " cell"));
}

void mark_key::read_row(const line_reader& lines, std::string_view row, const any_point& place, std::size_t pitch,
                        const run_visitor& visit) const {
  any_point cell = place;
  std::string_view rest = row;
  for (std::size_t column = 0; !rest.empty(); ++column) {
    const std::string_view mark = take_mark(rest);
    const customary kind = custom_of(mark);
    if (kind == customary::unknown && mark != inferred_)
      lines.refuse("column ", column + 1, " of ", quote(row), " is neither a live cell (O or *) nor a dead one (.)");
    cell[0] = place[0] + static_cast<coordinate>(column / pitch);
    if (kind == customary::unknown ? is_inferred_live_ : kind == customary::live) visit({cell, 1, 1, lines.number()});
  }
}

}  // namespace topolife::detail
