// Reads the display back. A block's first character says what it is: `|` starts a row of blocks, `+` a stack of them,
// and anything else a sheet of cells.
#include "display/bordered_text.hpp"

#include <topolife/display.hpp>

#include "base/text/text.hpp"
#include "display/drawing.hpp"
#include "topology/geometry.hpp"

#include <utility>

namespace topolife {
namespace detail {
namespace {

/// A rectangle of the text, from its first row and column to just past its last.
struct frame {
  std::size_t top;
  std::size_t bottom;
  std::size_t left;
  std::size_t right;
};

class reader {
 public:
  explicit reader(std::string_view text) {
    while (text.ends_with('\n')) text.remove_suffix(1);
    rows_ = split(text, "\n");
  }

  drawn_box read() && {
    const std::size_t width = rows_.front().size();
    for (std::size_t y = 0; y < rows_.size(); ++y) {
      if (rows_[y].size() == width && width > 0) continue;
      fail("line ", y + 1, ": the row ", quote(rows_[y]), " is ", rows_[y].size(), " long, but the first is ", width,
           "; the rows of a display are equally long, and none is empty");
    }
    std::vector<coordinate> lengths = block({0, rows_.size(), 0, width}, 2);
    if (lengths.size() == 2 && lengths[1] == 1) lengths.pop_back();
    return {any_point(lengths), std::move(is_alive_)};
  }

 private:
  [[noreturn]] void refuse(std::size_t y, std::size_t x, std::string_view wanted) const {
    fail("line ", y + 1, ": column ", x + 1, " has ", quote(rows_[y].substr(x, 1)), " where the display needs ",
         wanted);
  }

  /// Takes the cells of a block, and gives its lengths. `around` counts the axes so far, to bound the nesting.
  std::vector<coordinate> block(const frame& at, std::size_t around) {
    if (around > max_dimensions)
      fail<limit_error>("line ", at.top + 1, ": the display passes the limit of 16 dimensions");
    const char corner = rows_[at.top][at.left];
    if (corner != '|' && corner != '+') return sheet(at);

    std::vector<coordinate> lengths;
    const std::vector<frame> parts = corner == '|' ? side_by_side(at) : stacked(at);
    for (const frame& part : parts) {
      const std::vector<coordinate> inner = block(part, around + 1);
      if (!lengths.empty() && inner != lengths) refuse(part.top, part.left, "a block shaped like the one before it");
      if ((inner.size() % 2 == 0) != (corner == '|')) refuse(part.top, part.left, "the other kind of border");
      lengths = inner;
    }
    lengths.push_back(std::ssize(parts));
    return lengths;
  }

  std::vector<coordinate> sheet(const frame& at) {
    for (std::size_t y = at.top; y < at.bottom; ++y) {
      for (std::size_t x = at.left; x < at.right; ++x) {
        const std::optional<bool> is_live = is_live_mark(rows_[y][x]);
        if (!is_live) refuse(y, x, "a cell: \"*\" or a space");
        is_alive_.push_back(*is_live);
      }
    }
    return {static_cast<coordinate>(at.right - at.left), static_cast<coordinate>(at.bottom - at.top)};
  }

  std::vector<frame> side_by_side(const frame& at) const {
    std::vector<frame> parts;
    for (std::size_t x = at.left, last_bar = at.left; x < at.right; ++x) {
      if (rows_[at.top][x] != '|' && x + 1 < at.right) continue;
      for (std::size_t y = at.top; y < at.bottom; ++y) {
        if (rows_[y][x] != '|') refuse(y, x, "\"|\"");
      }
      if (x == last_bar + 1) refuse(at.top, x, "a block");
      if (x > last_bar) parts.push_back({at.top, at.bottom, std::exchange(last_bar, x) + 1, x});
    }
    if (parts.empty()) refuse(at.top, at.left, "a block");
    return parts;
  }

  std::vector<frame> stacked(const frame& at) const {
    if (at.bottom - at.top < 3) refuse(at.top, at.left, "a block between two borders");
    std::vector<frame> parts;
    for (std::size_t y = at.top, last_line = at.top; y < at.bottom; ++y) {
      if (rows_[y][at.left] != '+' && y + 1 < at.bottom) continue;
      if (y == last_line + 1 || rows_[at.top + 1][at.left] == '+') refuse(last_line + 1, at.left, "a block");
      for (std::size_t x = at.left; x < at.right; ++x) {
        const bool is_joint = rows_[at.top + 1][x] == '|';
        if (rows_[y][x] != (is_joint ? '+' : '-')) refuse(y, x, is_joint ? "\"+\"" : "\"-\"");
      }
      if (y > last_line) parts.push_back({std::exchange(last_line, y) + 1, y, at.left, at.right});
    }
    return parts;
  }

  std::vector<std::string_view> rows_;
  std::vector<bool> is_alive_;
};

}  // namespace

drawn_box read_bordered_text(std::string_view text) { return reader(text).read(); }

}  // namespace detail

world<any_point> parse_display(std::string_view text) {
  const detail::drawn_box drawn = detail::read_bordered_text(detail::decode_text(std::string(text)));
  std::vector<axis> axes;
  for (const coordinate length : drawn.lengths) axes.push_back(axis::open(length));
  const lattice grid(axes, stencil::ball(stencil::norm::chebyshev, 1));
  const any_region extent = grid.extent().value_or(any_region{});
  return {space<any_point>(grid),
          [&](const any_point& p) -> bool { return drawn.is_alive[detail::index_in(extent, p)]; }};
}

}  // namespace topolife
