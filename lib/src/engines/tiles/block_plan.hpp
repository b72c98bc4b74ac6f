#pragma once

#include "stores/tile_set.hpp"

#include <vector>

namespace topolife::detail {

inline constexpr std::size_t most_bordered_dimensions = 4;
inline constexpr std::size_t most_directions = 81;
inline constexpr coordinate side_border = (coordinate{word_bits} - tile_width) / 2;

constexpr coordinate border_along(std::size_t axis, std::size_t dimensions) {
  return axis == 0 || dimensions == 2 ? side_border : 2;
}

/// A bit for each *slat* of a block. A slat is the least that is ever stepped: four rows in the plane, and in more
/// dimensions all the rows that have one place on the last axis.
using slat_set = std::uint16_t;

/// With those that are up to `margin` away, which is at most 2.
constexpr slat_set with_margin(slat_set slats, std::size_t margin) {
  const unsigned near = slats;
  const unsigned further = margin > 0 ? near | near << 1 | near >> 1 : near;
  return static_cast<slat_set>(margin > 1 ? further | further << 1 | further >> 1 : further);
}

/// The faces of a tile on the axes between the first and the last. Each has two bits: its near face, then its far one.
using faces = std::uint8_t;

/// How far a change can spread in a leap.
struct leap_margins {
  coordinate columns = 0;
  std::size_t slats = 0;
};

/// Rows of a slat that are consecutive in a block, and in the three tiles side by side that they come from.
struct strip {
  /// Of the middle tile, for a slat that is not in the border.
  std::ptrdiff_t direction;
  /// These count from the start of the slat: in the tile, and in the block.
  std::size_t from;
  std::size_t to;
  std::size_t rows;
  /// For the tile's own rows: the faces within a border of them.
  faces near{};
};

/// Where a slat of a block comes from.
struct slat_source {
  /// What to add to the directions of its strips.
  std::ptrdiff_t turn;
  std::size_t first_row;
};

/// How blocks are made from tiles. A *direction* numbers the tiles around one, and itself, in reading order.
struct block_plan {
  any_point sides;
  any_point corner;
  std::vector<any_point> directions;
  /// For each set of faces, the directions that cross no others, and go neither way on the first axis or the last.
  std::vector<std::vector<std::uint8_t>> directions_through;
  /// What a move on the last axis adds to a direction.
  std::size_t directions_a_level = 0;
  std::size_t direction_count = 0;

  std::size_t slats_a_tile = 1;
  std::size_t border_slats = 0;  // At either end of a block.
  coordinate thickness = 1;      // Of a slat, in cells.
  std::size_t rows_a_slat = 1;   // In a tile.
  std::size_t words_a_slat = 1;  // In a block.
  std::vector<slat_source> sources;
  std::vector<strip> strips;
  std::vector<strip> own_strips;

  explicit block_plan(const tile_set& tiles);

  /// One for each dimension, made once.
  static const block_plan& for_tiles(const tile_set& tiles);

  slat_set own_slats() const { return static_cast<slat_set>(lowest_bits(slats_a_tile) << border_slats); }

 private:
  void list_directions();
  void list_strips(const tile_set& tiles);
};

}  // namespace topolife::detail
