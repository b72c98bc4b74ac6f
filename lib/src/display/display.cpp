#include <topolife/display.hpp>

#include "base/text/message.hpp"
#include "display/cell_texts.hpp"
#include "topology/directions.hpp"
#include "topology/geometry.hpp"

#include <cmath>
#include <numeric>
#include <ostream>

namespace topolife::detail {
namespace {

constexpr double most_displayed_cells = 1 << 24;

using lines = std::vector<std::string>;

/// Draws blocks within blocks. Borders are worked out from the shape, never from the text, so any glyph is safe.
class canvas {
 public:
  /// `indents` has one entry for each row of a sheet, in half cells; it is empty unless the rows are skewed.
  canvas(const cell_texts& cells, const any_region& window, std::vector<std::size_t> indents)
      : cells_(cells), window_(window), indents_(std::move(indents)) {}

  /// The next block of so many dimensions.
  lines block(std::size_t dimensions) {
    if (dimensions == 1) return {row(0)};
    lines result;
    if (dimensions == 2) {
      for (std::size_t y = 0; y < length(1); ++y) result.push_back(row(y));
    } else if (dimensions % 2 != 0) {
      for (std::size_t k = 0; k < length(dimensions - 1); ++k) {
        const lines part = block(dimensions - 1);
        result.resize(part.size(), "|");
        for (std::size_t y = 0; y < part.size(); ++y) result[y] += part[y] + '|';
      }
    } else {
      result.push_back(border(dimensions - 1));
      for (std::size_t k = 0; k < length(dimensions - 1); ++k) {
        for (std::string& line : block(dimensions - 1)) result.push_back(std::move(line));
        result.push_back(result.front());
      }
    }
    return result;
  }

  double characters(std::size_t dimensions) const {
    return static_cast<double>(width(dimensions)) * height(dimensions);
  }

 private:
  std::size_t length(std::size_t axis) const { return static_cast<std::size_t>(length_along(window_, axis)); }

  std::size_t width(std::size_t dimensions) const {
    if (dimensions <= 2) return length(0) * cells_.width();
    return dimensions % 2 == 0 ? width(dimensions - 1) : (length(dimensions - 1) * (width(dimensions - 1) + 1)) + 1;
  }

  double height(std::size_t dimensions) const {
    if (dimensions <= 2) return dimensions == 1 ? 1 : static_cast<double>(length(1));
    const double inner = height(dimensions - 1);
    return dimensions % 2 != 0 ? inner : (static_cast<double>(length(dimensions - 1)) * (inner + 1)) + 1;
  }

  /// The line above and below a row of blocks.
  std::string border(std::size_t dimensions) const {
    std::string line = "+";
    for (std::size_t k = 0; k < length(dimensions - 1); ++k) line += std::string(width(dimensions - 1), '-') + '+';
    return line;
  }

  std::string row(std::size_t y) {
    std::string line(indents_.empty() ? 0 : indents_[y] * cells_.width(), ' ');
    for (std::size_t x = 0; x < length(0); ++x) {
      if (x > 0 && !indents_.empty()) line.append(cells_.width(), ' ');
      line += cells_[next_cell_++];
    }
    return line;
  }

  const cell_texts& cells_;
  const any_region& window_;
  std::vector<std::size_t> indents_;
  std::size_t next_cell_ = 0;
};

/// How far each row's first tile is to the right of the leftmost, in half cells.
std::vector<std::size_t> indents_of(const topology_data& topology, const any_region& window) {
  const lattice& grid = topology.require_lattice("a skewed display");
  if (grid.dimensions() != 2) fail("a skewed display needs 2 dimensions, and this world has ", grid.dimensions());
  // Only the place within a period matters, and rounding would spoil the outlines of distant cells.
  const any_point first = within_period(window.min, period_of(grid.stencil(), 2));
  std::vector<long> halves;
  for (coordinate y = 0; y < length_along(window, 1); ++y) {
    const polygon tile = grid.stencil().outline({first[0], first[1] + y});
    const double sum = std::transform_reduce(tile.begin(), tile.end(), 0.0, std::plus{}, std::mem_fn(&vertex::x));
    halves.push_back(std::lround(2 * sum / static_cast<double>(tile.size())));
  }
  const long leftmost = std::ranges::min(halves);
  std::vector<std::size_t> indents(halves.size());
  std::ranges::transform(halves, indents.begin(),
                         [leftmost](long x) { return static_cast<std::size_t>(x - leftmost); });
  return indents;
}

std::optional<any_region> natural_window(const world_data& world) {
  if (world.topology->numbering) return box_around_cells(*world.topology);
  const std::optional<any_region> live = bounds_of(world);
  const std::optional<lattice>& grid = world.topology->lattice;
  return live && grid ? std::optional(with_whole_axes(*grid, *live)) : live;
}

void require_drawable(const any_region& window, std::size_t dimensions) {
  require_window(dimensions, window);
  if (volume(window) > most_displayed_cells) {
    fail<limit_error>("the picture from ", window.min, " to ", window.max,
                      " is too large: the limit is 2^24 cells. Give a window onto part of it");
  }
}

std::string drawn(const world_data& world, std::optional<any_region> window, bool is_skewed,
                  const std::function<cell_texts(const any_region&)>& texts_in) {
  const std::size_t dimensions = require_points(*world.topology, "a display");
  if (!window) window = natural_window(world);
  if (!window) return {};
  require_drawable(*window, dimensions);

  const cell_texts cells = texts_in(*window);
  canvas drawing(cells, *window, is_skewed ? indents_of(*world.topology, *window) : std::vector<std::size_t>{});
  const double rows = volume(*window) / static_cast<double>(length_along(*window, 0));
  require_memory((3 * drawing.characters(dimensions)) + (is_skewed ? rows * rows : 0), "the picture");

  return joined(drawing.block(dimensions), "\n");
}

std::string list_bytes(const world_data& world) {
  std::string list;
  for_each_live(world, [&list](const any_cell& cell, any_state state) {
    list += concat(list.empty() ? "" : ", ", cell, state > 1 ? concat(": ", state) : "");
  });
  return '{' + list + '}';
}

std::string list_cells(const number_world& world) {
  try {
    if (world.type->state.is_whole()) return list_bytes(as_bytes(world.data));
  } catch (const beyond_bytes&) {  // NOLINT(bugprone-empty-catch): they are listed as numbers.
  }
  return list_values(world.data, world.type->state, world.type->spell);
}

}  // namespace

std::string display_states(const number_world& world, const std::optional<any_region>& window, const glyphs& style) {
  require_range(style.range);
  return drawn(world.data, window, style.skewed,
               [&](const any_region& box) { return glyphs_within(world, box, style); });
}

std::string display_painted(const world_data& world, const state_type& type, const std::optional<any_region>& window,
                            const painter& paint) {
  return drawn(world, window, false, [&](const any_region& box) { return painted_within(world, type, box, paint); });
}

void print(std::ostream& out, const number_world& world) {
  out << (world.data.topology->lattice ? display_states(world, std::nullopt, {}) : list_cells(world));
}

}  // namespace topolife::detail
