// Whether a tiling survives a gluing. The test knows no tiling: it looks for a link across a seam that is not mutual.
#include <topolife/topologies/grids.hpp>

#include "base/message.hpp"

#include <algorithm>
#include <optional>

namespace topolife::detail {
namespace {

/// Seams repeat with the stencil's parity, so the cells near the ends and the middle of each axis speak for all.
std::vector<any_point> cells_by_seams(const lattice& grid) {
  std::vector<any_point> cells{any_point::filled(grid.dimensions())};
  for (std::size_t number = 0; number < grid.dimensions(); ++number) {
    const axis& along = grid.axes()[number];
    const coordinate near = 2 * (grid.stencil().reach(number) + 1);
    const coordinate length = along.ends == gluing::unbounded ? 2 : along.length;
    std::vector<any_point> further;
    for (coordinate place = 0; place < length; place = place + 1 == near ? std::max(near, length - near) : place + 1) {
      for (any_point cell : cells) {
        cell[number] = along.origin + place;
        further.push_back(cell);
      }
    }
    cells = std::move(further);
  }
  return cells;
}

bool has_mutual_links(const lattice& grid) {
  const space<any_point> neighbours_of(grid);
  return std::ranges::all_of(cells_by_seams(grid), [&](const any_point& cell) {
    const auto around = neighbours_of(cell);
    return std::ranges::all_of(around, [&](const any_point& other) {
      return std::ranges::count(neighbours_of(other), cell) == std::ranges::count(around, other);
    });
  });
}

/// A mutual link is not enough: on a ring one row high, say, a row can be its own neighbour either way up.
bool keeps_tiling(std::vector<axis> axes, const stencil& neighbours) {
  constexpr coordinate roomy = 8;
  for (axis& along : axes) along.length += along.ends == gluing::unbounded ? 0 : roomy;
  return has_mutual_links(lattice(std::move(axes), neighbours));
}

std::string size_of(const std::vector<axis>& axes) {
  std::string text;
  for (const axis& along : axes) {
    text += concat(text.empty() ? "" : "x", along.ends == gluing::unbounded ? "inf" : std::to_string(along.length));
  }
  return text;
}

std::optional<std::string> nearest_size(const std::vector<axis>& axes, const stencil& neighbours) {
  for (const point<2> growth : {point{1, 0}, point{0, 1}, point{1, 1}}) {
    std::vector<axis> grown = axes;
    for (std::size_t number = 0; number < 2; ++number) {
      if (grown[number].ends != gluing::unbounded) grown[number].length += growth[number];
    }
    const bool stays_square = axes[0].ends != gluing::folded || growth[0] == growth[1];
    if (stays_square && keeps_tiling(grown, neighbours)) return size_of(grown);
  }
  return std::nullopt;
}

}  // namespace

lattice tiled(std::vector<axis> axes, const stencil& neighbours) {
  lattice grid(std::move(axes), neighbours);
  // A user's own offsets may run one way on purpose; a tiling's may not.
  if (!neighbours.is_tiling() || keeps_tiling(grid.axes(), neighbours)) return grid;
  if (const std::optional<std::string> size = nearest_size(grid.axes(), neighbours)) {
    fail("at the size ", size_of(grid.axes()),
         " the tiles do not match across the seam; the nearest size that works is ", *size);
  }
  fail("these tiles do not match across this gluing at any size, so some links would run one way",
       neighbours == topologies::hexagonal ? "; hexagonal_rows (hex-rows) can go on a Moebius strip" : "");
}

}  // namespace topolife::detail
