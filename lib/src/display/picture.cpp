#include <topolife/picture.hpp>

#include "base/text/message.hpp"
#include "base/text/utf8.hpp"
#include "display/drawing.hpp"

#include <algorithm>
#include <map>

namespace topolife {
namespace {

/// The odd row is the first that does not have the commonest length.
void require_rectangle(const std::vector<std::string>& rows, const std::vector<std::size_t>& lengths) {
  std::map<std::size_t, std::size_t> rows_of_length;
  for (const std::size_t length : lengths) ++rows_of_length[length];
  if (rows_of_length.size() <= 1) return;

  const std::size_t usual = std::ranges::max(lengths, {}, [&](std::size_t length) { return rows_of_length[length]; });
  const auto odd = std::ranges::find_if(lengths, [usual](std::size_t length) { return length != usual; });
  const auto row = static_cast<std::size_t>(odd - lengths.begin());
  detail::fail("the rows of a picture must be equally long, but their lengths are ", detail::joined(lengths, ", "),
               ": row ", row + 1, " is ", detail::quote(rows[row]));
}

/// A byte that starts no printable character stands alone.
std::vector<std::string_view> glyphs_in(std::string_view text) {
  std::vector<std::string_view> glyphs;
  while (!text.empty()) {
    glyphs.push_back(text.substr(0, std::max<std::size_t>(detail::printable_bytes(text), 1)));
    text.remove_prefix(glyphs.back().size());
  }
  return glyphs;
}

std::map<std::string_view, any_state> states_of_glyphs(std::string_view glyphs) {
  if (glyphs.empty()) detail::fail("a picture needs at least one glyph, for the empty state");
  std::map<std::string_view, any_state> states;
  for (const std::string_view glyph : glyphs_in(glyphs)) {
    if (detail::printable_bytes(glyph) == 0) {
      detail::fail("the glyph ", detail::quote(glyph), " of a picture is not a printable character of UTF-8");
    }
    if (states.contains(glyph))
      detail::fail("the glyph ", detail::quote(glyph), " is repeated in ", detail::quote(glyphs));
    if (states.size() == detail::max_states) detail::fail("a picture can have at most ", detail::max_states, " glyphs");
    states.emplace(glyph, static_cast<any_state>(states.size()));
  }
  return states;
}

}  // namespace

detail::shared_list<point<2>> picture(const std::vector<std::string>& rows, point<2> corner) {
  std::vector<point<2>> cells;
  std::vector<std::size_t> lengths;
  for (std::size_t y = 0; y < rows.size(); ++y) {
    for (std::size_t x = 0; x < rows[y].size(); ++x) {
      const std::optional<bool> is_live = detail::is_live_mark(rows[y][x]);
      if (!is_live) {
        detail::fail("column ", x + 1, " of row ", y + 1, " of a picture, ", detail::quote(rows[y]),
                     ", is neither alive (one of \"", detail::live_marks, "\") nor dead (\"", detail::dead_marks,
                     "\")");
      }
      if (*is_live) cells.push_back(corner + point{x, y});
    }
    lengths.push_back(rows[y].size());
  }
  require_rectangle(rows, lengths);
  return detail::shared_list(std::move(cells));
}

detail::shared_list<point<2>> picture(std::initializer_list<std::string_view> rows, point<2> corner) {
  return picture(std::vector<std::string>(rows.begin(), rows.end()), corner);
}

detail::shared_list<detail::drawn_cell> detail::picture_of_states(const std::vector<std::string>& rows,
                                                                  std::string_view glyphs, point<2> corner) {
  const std::map<std::string_view, any_state> states = states_of_glyphs(glyphs);
  std::vector<drawn_cell> cells;
  std::vector<std::size_t> lengths;
  for (std::size_t y = 0; y < rows.size(); ++y) {
    const std::vector<std::string_view> row = glyphs_in(rows[y]);
    for (std::size_t x = 0; x < row.size(); ++x) {
      const auto found = states.find(row[x]);
      if (found == states.end()) {
        fail("column ", x + 1, " of row ", y + 1, " of a picture is ", quote(row[x]),
             ", which is not one of the glyphs ", quote(glyphs));
      }
      if (found->second != 0) cells.push_back({corner + point{x, y}, found->second});
    }
    lengths.push_back(row.size());
  }
  require_rectangle(rows, lengths);
  return shared_list(std::move(cells));
}

}  // namespace topolife
