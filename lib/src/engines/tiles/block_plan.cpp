#include "engines/tiles/block_plan.hpp"

#include "base/arithmetic.hpp"
#include "base/threads/once.hpp"
#include "topology/geometry.hpp"

namespace topolife::detail {
namespace {

void append(std::vector<strip>& list, const strip& one) {
  const bool continues = !list.empty() && list.back().direction == one.direction && list.back().near == one.near &&
                         list.back().from + list.back().rows == one.from && list.back().to + list.back().rows == one.to;
  if (continues) {
    ++list.back().rows;
  } else {
    list.push_back(one);
  }
}

faces face(std::size_t axis, bool is_near, bool is_far) {
  return static_cast<faces>(((is_near ? 1U : 0U) | (is_far ? 2U : 0U)) << (2 * (axis - 1)));
}

any_region tiles_around(std::size_t dimensions) {
  return {any_point::filled(dimensions, -1), any_point::filled(dimensions, 1)};
}

}  // namespace

block_plan::block_plan(const tile_set& tiles) : sides(tiles.sides()), corner(tiles.sides()) {
  const std::size_t dimensions = sides.size();
  for (std::size_t axis = 0; axis < dimensions; ++axis) corner[axis] = -border_along(axis, dimensions);
  sides = sides - corner - corner;
  list_directions();
  direction_count = directions.size();
  if (const std::size_t last = dimensions - 1; last > 0) {
    directions_a_level = directions.size() / 3;
    border_slats = 2;
    thickness = -corner[last] / 2;
    slats_a_tile = static_cast<std::size_t>(tiles.sides()[last] / thickness);
  }
  list_strips(tiles);
  const auto slats = static_cast<coordinate>(slats_a_tile);
  const auto border = static_cast<coordinate>(border_slats);
  for (coordinate slat = -border; slat < slats + border; ++slat) {
    sources.push_back({floor_div(slat, slats) * static_cast<std::ptrdiff_t>(directions_a_level),
                       static_cast<std::size_t>(floor_mod(slat, slats)) * rows_a_slat});
  }
}

void block_plan::list_directions() {
  const std::size_t last = sides.size() - 1;
  directions_through.resize(std::size_t{1} << (last > 1 ? 2 * (last - 1) : 0));
  for_each_point(tiles_around(sides.size()), [&](const any_point& step) {
    std::size_t crossed = 0;
    for (std::size_t axis = 1; axis < last; ++axis) crossed |= face(axis, step[axis] < 0, step[axis] > 0);
    for (std::size_t open = 0; step[0] == 0 && step[last] == 0 && open < directions_through.size(); ++open) {
      if ((crossed & ~open) == 0) directions_through[open].push_back(static_cast<std::uint8_t>(directions.size()));
    }
    directions.push_back(step);
  });
}

void block_plan::list_strips(const tile_set& tiles) {
  const std::size_t last = sides.size() - 1;
  any_region first_slat = box_at(corner, sides);
  first_slat.min[last] = 0;
  first_slat.max[last] = thickness - 1;
  rows_a_slat = tiles.rows() / slats_a_tile;
  words_a_slat = 0;
  for_each_row(first_slat, [&](any_point cell) {
    cell[0] = 0;
    const tile_set::address source = tiles.address_of(cell);
    const std::size_t direction = index_in(tiles_around(sides.size()), source.key);
    strip one{static_cast<std::ptrdiff_t>(direction), source.row, words_a_slat++, 1};
    append(strips, one);
    for (std::size_t axis = 1; axis < last; ++axis)
      one.near |= face(axis, cell[axis] < -corner[axis], cell[axis] >= tiles.sides()[axis] + corner[axis]);
    if (direction == directions.size() / 2) append(own_strips, one);
  });
}

const block_plan& block_plan::for_tiles(const tile_set& tiles) {
  static const std::array<once<block_plan>, most_bordered_dimensions> plans;
  return plans.at(tiles.sides().size() - 1).get([&tiles] { return block_plan(tiles); });
}

}  // namespace topolife::detail
