#include "engines/tiles/tile_edge.hpp"

#include "topology/geometry.hpp"
#include "topology/gluing.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

/// With all that so many steps can reach. A fold turns one axis into the other.
any_region widened(const lattice& grid, any_region box, std::int64_t steps) {
  for (std::size_t axis = 0; axis < grid.dimensions(); ++axis) {
    const bool turns = steps > 1 && grid.axes()[axis].ends == gluing::folded;
    const coordinate reach = std::max(grid.stencil().reach(axis), turns ? grid.stencil().reach(1 - axis) : 0);
    box.min[axis] -= reach * steps;
    box.max[axis] += reach * steps;
  }
  return box;
}

/// Visits the cells that a box's points are glued to, in runs that stay within a tile: the first point of each, its
/// cell, and the run.
template <std::invocable<const any_point&, const any_point&, const glued_run&> Visitor>
void for_each_glued_run(const lattice& grid, const any_point& tile_sides, const any_region& box, const Visitor& visit) {
  for_each_row(box, [&](any_point place) {
    while (place[0] <= box.max[0]) {
      glued_run run = glue_run(grid, place, 0, box.max[0] - place[0] + 1);
      if (run.first) {
        const coordinate within = floor_mod((*run.first)[run.axis], tile_sides[run.axis]);
        run.length = std::min(run.length, run.direction > 0 ? tile_sides[run.axis] - within : within + 1);
        visit(place, *run.first, run);
      }
      place[0] += run.length;
    }
  });
}

}  // namespace

bool is_near_edge(const lattice& grid, const block_plan& plan, const any_point& corner) {
  for (std::size_t number = 0; number < grid.dimensions(); ++number) {
    const axis& along = grid.axes()[number];
    const coordinate first = corner[number] + plan.corner[number];
    if (along.ends != gluing::unbounded &&
        (first < along.origin || first + plan.sides[number] > along.origin + along.length))
      return true;
  }
  return false;
}

tile_edge survey_edge(const lattice& grid, const block_plan& plan, const tile_set& tiles, std::size_t tile,
                      std::int64_t steps, const std::function<std::size_t(const any_point&)>& number_of) {
  const any_region whole = tiles.box(tile);
  const any_region own = overlap(whole, with_whole_axes(grid, whole));
  const any_region block = box_at(whole.min + plan.corner, plan.sides);
  const auto row_in = [](const any_region& box, const any_point& cell) {
    return index_in(box, cell) / static_cast<std::size_t>(length_along(box, 0));
  };
  const auto tile_of = [&](const any_point& cell) {
    return static_cast<std::uint32_t>(number_of(tiles.address_of(cell).key));
  };

  tile_edge edge;
  edge.inside.resize(tiles.rows());
  for_each_row(own, [&](const any_point& start) {
    edge.inside[row_in(whole, start)] = lowest_bits(static_cast<std::size_t>(length_along(own, 0)))
                                        << (start[0] - whole.min[0]);
  });

  // A fold may turn a short reach into a long one, so two steps' worth is always taken.
  for_each_glued_run(grid, tiles.sides(), widened(grid, own, std::max<std::int64_t>(steps, 2)),
                     [&](const any_point& /*place*/, const any_point& cell, const glued_run& /*run*/) {
                       if (const std::uint32_t other = tile_of(cell); std::ranges::count(edge.around, other) == 0)
                         edge.around.push_back(other);
                     });

  for_each_glued_run(
      grid, tiles.sides(), widened(grid, own, 1), [&](any_point place, any_point cell, const glued_run& run) {
        if (grid.contains(place)) return;
        const std::uint32_t source = tile_of(cell);
        for (coordinate k = 0; k < run.length; ++k, ++place[0], cell[run.axis] += run.direction) {
          const tile_set::address from = tiles.address_of(cell);
          edge.copies.push_back({static_cast<std::uint32_t>(row_in(block, place)),
                                 static_cast<std::uint8_t>(place[0] - block.min[0]), static_cast<std::uint8_t>(from.x),
                                 static_cast<std::uint32_t>(from.row), source});
        }
      });
  return edge;
}

}  // namespace topolife::detail
