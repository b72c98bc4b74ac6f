#include "engines/tiles/block_plan.hpp"

#include "base/threads/once.hpp"
#include "topology/geometry.hpp"

namespace topolife::detail {
namespace {

void append(std::vector<block_plan::strip>& list, const block_plan::strip& one) {
  const bool continues = !list.empty() && list.back().direction == one.direction && list.back().near == one.near &&
                         list.back().from + list.back().rows == one.from && list.back().to + list.back().rows == one.to;
  if (continues) {
    ++list.back().rows;
  } else {
    list.push_back(one);
  }
}

}  // namespace

block_plan::block_plan(const tile_set& tiles) : sides(tiles.sides()), corner(tiles.sides()) {
  const std::size_t dimensions = sides.size();
  const any_region around{any_point::filled(dimensions, -1), any_point::filled(dimensions, 1)};
  for (std::size_t axis = 0; axis < dimensions; ++axis) corner[axis] = -border_along(axis, dimensions);
  sides = sides - corner - corner;
  directions_through.resize(std::size_t{1} << (2 * dimensions));
  for_each_point(around, [this](const any_point& step) {
    std::size_t crossed = 0;
    for (std::size_t axis = 0; axis < step.size(); ++axis) crossed |= face(axis, step[axis] < 0, step[axis] > 0);
    for (std::size_t open = 0; open < directions_through.size(); ++open) {
      if ((crossed & ~open) == 0) directions_through[open].push_back(static_cast<std::uint8_t>(directions.size()));
    }
    directions.push_back(step);
  });

  for (std::size_t axis = 1; axis < dimensions; ++axis) {
    if (axis + 1 < dimensions) {
      rows_a_layer *= static_cast<std::size_t>(tiles.sides()[axis]);
      words_a_layer *= static_cast<std::size_t>(sides[axis]);
    } else {
      own_layers = {words_a_layer * static_cast<std::size_t>(-corner[axis]),
                    words_a_layer * static_cast<std::size_t>(sides[axis] + corner[axis])};
    }
  }

  std::size_t row = 0;
  for_each_row(box_at(corner, sides), [&](any_point cell) {
    cell[0] = 0;
    const tile_set::address source = tiles.address_of(cell);
    strip one{index_in(around, source.key), source.row, row++, 1};
    append(strips, one);
    for (std::size_t axis = 1; axis + 1 < dimensions; ++axis) {
      one.near |= face(axis, cell[axis] < -corner[axis], cell[axis] >= tiles.sides()[axis] + corner[axis]);
    }
    if (one.direction == directions.size() / 2) append(own_strips, one);
  });
}

const block_plan& block_plan::for_tiles(const tile_set& tiles) {
  static const std::array<once<block_plan>, most_bordered_dimensions> plans;
  return plans.at(tiles.sides().size() - 1).get([&tiles] { return block_plan(tiles); });
}

}  // namespace topolife::detail
