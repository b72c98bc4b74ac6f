#pragma once

#include "stores/tile_set.hpp"

#include <vector>

namespace topolife::detail {

inline constexpr std::size_t most_bordered_dimensions = 4;
inline constexpr coordinate side_border = (coordinate{word_bits} - tile_width) / 2;

constexpr coordinate border_along(std::size_t axis, std::size_t dimensions) {
  return axis == 0 || dimensions == 2 ? side_border : 2;
}

/// The faces of a tile, two bits to an axis: the near one, then the far one.
using faces = std::uint8_t;

/// How blocks are made from tiles. A *direction* numbers the tiles around one, and itself, in reading order.
struct block_plan {
  /// Rows that are consecutive in a block and in the three tiles side by side that they come from.
  struct strip {
    std::size_t direction;  // Of the middle one.
    std::size_t from;
    std::size_t to;
    std::size_t rows;
    faces near{};  // For the tile's own rows: the faces within a border of them.
  };

  any_point sides;
  any_point corner;
  std::vector<any_point> directions;
  std::vector<faces> face_of_direction;
  std::vector<strip> strips;
  std::vector<strip> own_strips;

  explicit block_plan(const tile_set& tiles);

  /// One for each dimension, made once.
  static const block_plan& for_tiles(const tile_set& tiles);

  static faces face(std::size_t axis, bool is_near, bool is_far) {
    return static_cast<faces>(((is_near ? 1U : 0U) | (is_far ? 2U : 0U)) << (2 * axis));
  }
};

}  // namespace topolife::detail
