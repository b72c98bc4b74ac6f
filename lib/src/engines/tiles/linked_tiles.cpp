#include "engines/tiles/linked_tiles.hpp"

#include "base/text/message.hpp"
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

/// For the tile that starts at `corner`.
bool block_passes_edge(const lattice& grid, const block_plan& plan, const any_point& corner) {
  for (std::size_t number = 0; number < grid.dimensions(); ++number) {
    const axis& along = grid.axes()[number];
    const coordinate first = corner[number] + plan.corner[number];
    if (along.ends != gluing::unbounded &&
        (first < along.origin || first + plan.sides[number] > along.origin + along.length))
      return true;
  }
  return false;
}

}  // namespace

linked_tiles::linked_tiles(const lattice& grid, tile_set tiles, std::int64_t longest_leap)
    : grid_(grid),
      tiles_(std::move(tiles)),
      plan_(block_plan::for_tiles(tiles_)),
      longest_leap_(longest_leap),
      has_edges_(!is_all_unbounded(grid)) {}

void linked_tiles::prune() {
  tiles_.prune();
  links_.clear();
  edges_.clear();
  for (std::size_t tile = 0; tile < tiles_.size(); ++tile) link(tile);
}

std::size_t linked_tiles::find_or_add(const any_point& key) {
  const std::size_t count = tiles_.size();
  const std::size_t tile = tiles_.find_or_add(key);
  if (tile == count) link(tile);
  return tile;
}

std::uint32_t linked_tiles::make_neighbour(std::size_t tile, std::size_t direction) {
  return static_cast<std::uint32_t>(find_or_add(any_point(tiles_.key(tile)) + plan_.directions[direction]));
}

/// Joins a tile to those around it that came before it.
void linked_tiles::link(std::size_t tile) {
  const any_point key(tiles_.key(tile));
  const any_point corner = tiles_.corner(tile);
  if (std::ranges::any_of(corner, [](coordinate c) { return std::abs(c) > coordinate_limit - (4 * tile_width); }))
    fail<limit_error>("the pattern has reached ", corner, ", at the limit of 2^62 on coordinates");
  if (has_edges_) edges_.push_back({block_passes_edge(grid_, plan_, corner)});

  const std::size_t count = plan_.directions.size();
  links_.resize((tile + 1) * count, tile_set::absent);
  for (std::size_t direction = 0; direction < count; ++direction) {
    const std::optional<std::size_t> other = tiles_.find(key + plan_.directions[direction]);
    if (!other || *other > tile) continue;
    links_[(tile * count) + direction] = static_cast<std::uint32_t>(*other);
    links_[(*other * count) + count - 1 - direction] = static_cast<std::uint32_t>(tile);
  }
}

/// This makes the tiles around it, and so may move `edges_`.
tile_edge linked_tiles::survey_edge(std::size_t tile) {
  const any_region whole = tiles_.box(tile);
  const any_region own = overlap(whole, with_whole_axes(grid_, whole));
  const any_region block = box_at(whole.min + plan_.corner, plan_.sides);
  const auto row_in = [](const any_region& box, const any_point& cell) {
    return index_in(box, cell) / static_cast<std::size_t>(length_along(box, 0));
  };
  const auto tile_of = [&](const any_point& cell) {
    return static_cast<std::uint32_t>(find_or_add(tiles_.address_of(cell).key));
  };

  tile_edge edge;
  edge.inside.resize(tiles_.rows());
  for_each_row(own, [&](const any_point& start) {
    edge.inside[row_in(whole, start)] = lowest_bits(static_cast<std::size_t>(length_along(own, 0)))
                                        << (start[0] - whole.min[0]);
  });

  // A fold may turn a short reach into a long one, so two steps' worth is always taken.
  for_each_glued_run(grid_, tiles_.sides(), widened(grid_, own, std::max<std::int64_t>(longest_leap_, 2)),
                     [&](const any_point& /*place*/, const any_point& cell, const glued_run& /*run*/) {
                       if (const std::uint32_t other = tile_of(cell); std::ranges::count(edge.around, other) == 0)
                         edge.around.push_back(other);
                     });

  for_each_glued_run(
      grid_, tiles_.sides(), widened(grid_, own, 1), [&](any_point place, any_point cell, const glued_run& run) {
        if (grid_.contains(place)) return;
        const std::uint32_t source = tile_of(cell);
        for (coordinate k = 0; k < run.length; ++k, ++place[0], cell[run.axis] += run.direction) {
          const tile_set::address from = tiles_.address_of(cell);
          edge.copies.push_back({static_cast<std::uint32_t>(row_in(block, place)),
                                 static_cast<std::uint8_t>(place[0] - block.min[0]), static_cast<std::uint8_t>(from.x),
                                 static_cast<std::uint32_t>(from.row), source});
        }
      });
  return edge;
}

const tile_edge& linked_tiles::edge_of(std::size_t tile) {
  if (!edges_[tile].surveyed) {
    tile_edge edge = survey_edge(tile);
    edges_[tile].surveyed = std::make_unique<const tile_edge>(std::move(edge));
  }
  return *edges_[tile].surveyed;
}

void linked_tiles::fill_past_edge(std::size_t tile, std::size_t plane, slat_set slats, word* block) const {
  const std::size_t left_out = static_cast<std::size_t>(std::countr_zero(slats)) * plan_.words_a_slat;
  const std::size_t first_row = plane * tiles_.rows();
  for (const tile_edge::copy& one : edges_[tile].surveyed->copies)
    block[one.block_row - left_out] ^= (tiles_.words(one.tile)[first_row + one.row] >> one.x & 1) << one.block_x;
}

void linked_tiles::clear_outside(std::size_t tile) {
  word* const words = tiles_.words(tile).data();
  const budgeted_vector<word>& inside = edges_[tile].surveyed->inside;
  for (word* rows = words; rows != words + tiles_.tile_words(); rows += inside.size())
    std::ranges::transform(inside, std::span(rows, inside.size()), rows, std::bit_and{});
}

void linked_tiles::add(std::span<const placed_state> cells, const any_point& offset) {
  const any_point& sides = tiles_.sides();
  std::size_t tile = 0;
  any_point corner;  // Of that tile, less the offset. The next cell is most likely in it too.
  for (const auto& [cell, state] : cells) {
    const std::span<const coordinate> place = cell.coordinates();
    bool is_in_tile = corner.size() != 0;
    for (std::size_t axis = 0; is_in_tile && axis < sides.size(); ++axis)
      is_in_tile = place[axis] >= corner[axis] && place[axis] < corner[axis] + sides[axis];
    if (!is_in_tile) {
      tile = find_or_add(tiles_.address_of(any_point(place) + offset).key);
      corner = tiles_.corner(tile) - offset;
    }
    coordinate row = 0;
    for (std::size_t axis = sides.size(); axis-- > 1;) row = (row * sides[axis]) + place[axis] - corner[axis];
    for (std::size_t plane = 0; plane < tiles_.depth(); ++plane) {
      const word digit = word{state} >> plane & 1;
      tiles_.words(tile)[(plane * tiles_.rows()) + static_cast<std::size_t>(row)] |= digit << (place[0] - corner[0]);
    }
  }
}

}  // namespace topolife::detail
