#include "engines/tiles/linked_tiles.hpp"

#include "base/text/message.hpp"
#include "engines/tiles/tile_rows.hpp"
#include "topology/geometry.hpp"

#include <algorithm>

namespace topolife::detail {

linked_tiles::linked_tiles(const lattice& grid, tile_set tiles, std::int64_t longest_leap)
    : grid_(grid),
      tiles_(std::move(tiles)),
      plan_(block_plan::for_tiles(tiles_)),
      longest_leap_(longest_leap),
      has_edges_(!is_all_unbounded(grid)),
      blank_(tiles_.rows() * tiles_.depth()) {}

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

/// Joins a tile to those around it that came before it.
void linked_tiles::link(std::size_t tile) {
  const any_point key(tiles_.key(tile));
  const any_point corner = tiles_.corner(tile);
  if (std::ranges::any_of(corner, [](coordinate c) { return std::abs(c) > coordinate_limit - (4 * tile_width); }))
    fail<limit_error>("the pattern has reached ", corner, ", at the limit of 2^62 on coordinates");
  if (has_edges_) edges_.push_back({detail::is_near_edge(grid_, plan_, corner)});

  const std::size_t count = plan_.directions.size();
  links_.resize((tile + 1) * count, absent);
  for (std::size_t direction = 0; direction < count; ++direction) {
    const std::optional<std::size_t> other = tiles_.find(key + plan_.directions[direction]);
    if (!other || *other > tile) continue;
    links_[(tile * count) + direction] = static_cast<std::uint32_t>(*other);
    links_[(*other * count) + count - 1 - direction] = static_cast<std::uint32_t>(tile);
  }
}

const tile_edge& linked_tiles::edge_of(std::size_t tile) {
  if (!edges_[tile].surveyed) {
    tile_edge edge =
        survey_edge(grid_, plan_, tiles_, tile, longest_leap_, std::bind_front(&linked_tiles::find_or_add, this));
    edges_[tile].surveyed = std::make_unique<const tile_edge>(std::move(edge));
  }
  return *edges_[tile].surveyed;
}

void linked_tiles::fill_block(std::size_t tile, std::size_t plane, word fill, word* block, word_range words) const {
  const std::uint32_t* const around = &links_[tile * plan_.directions.size()];
  const std::size_t first_row = plane * tiles_.rows();
  for (const block_plan::strip& whole : plan_.strips) {
    const block_plan::strip strip = whole.within(words);
    if (strip.rows == 0) continue;
    const auto rows_of = [&](std::size_t direction) {
      return (around[direction] == absent ? blank_.data() : tiles_.words(around[direction]).data()) + first_row +
             strip.from;
    };
    join_rows({rows_of(strip.direction - 1), rows_of(strip.direction), rows_of(strip.direction + 1)}, fill,
              block + strip.to, strip.rows);
  }
  if (!is_near_edge(tile)) return;
  for (const tile_edge::copy& one : edges_[tile].surveyed->copies)
    block[one.block_row] ^= (tiles_.words(one.tile)[first_row + one.row] >> one.x & 1) << one.block_x;
}

void linked_tiles::trim_block(std::size_t tile, const word* block, word_range words, word fill, word* rows) const {
  for (const block_plan::strip& whole : plan_.own_strips) {
    const block_plan::strip strip = whole.within(words);
    if (strip.rows != 0) trim_rows(block + strip.to, fill, rows + strip.from, strip.rows);
  }
  if (!is_near_edge(tile)) return;
  const budgeted_vector<word>& inside = edges_[tile].surveyed->inside;
  std::ranges::transform(inside, std::span(rows, inside.size()), rows, std::bit_and{});
}

}  // namespace topolife::detail
