#include <topolife/picture.hpp>

#include "base/text/message.hpp"
#include "display/drawing.hpp"

#include <map>

namespace topolife {
namespace {

/// The odd row is the first that does not have the commonest length.
void require_rectangle(const std::vector<std::string>& rows) {
  std::map<std::size_t, std::size_t> rows_of_length;
  for (const std::string& row : rows) ++rows_of_length[row.size()];
  if (rows_of_length.size() <= 1) return;

  const auto usual = std::ranges::max_element(rows, {}, [&](const auto& row) { return rows_of_length[row.size()]; });
  const auto odd = std::ranges::find_if(rows, [&](const auto& row) { return row.size() != usual->size(); });
  const std::string lengths = detail::joined(rows, ", ", std::ranges::size);
  detail::fail("the rows of a picture must be equally long, but their lengths are ", lengths, ": row ",
               odd - rows.begin() + 1, " is ", detail::quote(*odd));
}

}  // namespace

detail::shared_list<point<2>> picture(const std::vector<std::string>& rows, point<2> corner) {
  std::vector<point<2>> cells;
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
  }
  require_rectangle(rows);
  return detail::shared_list(std::move(cells));
}

detail::shared_list<point<2>> picture(std::initializer_list<std::string_view> rows, point<2> corner) {
  return picture(std::vector<std::string>(rows.begin(), rows.end()), corner);
}

}  // namespace topolife
