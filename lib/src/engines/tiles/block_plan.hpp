#pragma once

#include "base/arithmetic.hpp"
#include "stores/tile_set.hpp"

#include <algorithm>
#include <vector>

namespace topolife::detail {

inline constexpr std::size_t most_bordered_dimensions = 4;
inline constexpr coordinate side_border = (coordinate{word_bits} - tile_width) / 2;

constexpr coordinate border_along(std::size_t axis, std::size_t dimensions) {
  return axis == 0 || dimensions == 2 ? side_border : 2;
}

/// The faces of a tile, two bits to an axis: the near one, then the far one.
using faces = std::uint8_t;

/// How blocks are made from tiles. A *direction* numbers the tiles around one, and itself, in reading order. A *layer*
/// is the rows that have one place on the last axis: in the plane, a single row.
struct block_plan {
  /// Rows that are consecutive in a block and in the three tiles side by side that they come from.
  struct strip {
    std::size_t direction;  // Of the middle one.
    std::size_t from;
    std::size_t to;
    std::size_t rows;
    faces near{};  // For the tile's own rows: the faces within a border of them, on the axes that lie within a layer.

    /// The part that lies in some words of the block. It may have no rows.
    strip within(word_range words) const {
      const std::size_t first = std::clamp(words.first, to, to + rows);
      return {direction, from + (first - to), first, std::clamp(words.end, first, to + rows) - first, near};
    }
  };

  any_point sides;
  any_point corner;
  std::vector<any_point> directions;
  /// For each set of faces, the directions that cross no others.
  std::vector<std::vector<std::uint8_t>> directions_through;
  std::vector<strip> strips;
  std::vector<strip> own_strips;
  /// The layers of a block that the tile has rows in. Layers are always given as words of a block.
  word_range own_layers{0, 1};
  std::size_t rows_a_layer = 1;   // In a tile.
  std::size_t words_a_layer = 1;  // In a block.

  explicit block_plan(const tile_set& tiles);

  /// The layers of a block that hold some rows of its tile.
  word_range layers_of(word_range rows) const {
    if (rows_a_layer == 1) return {own_layers.first + rows.first, own_layers.first + rows.end};  // To spare a division.
    return {own_layers.first + (rows.first / rows_a_layer * words_a_layer),
            own_layers.first + (ceil_div(rows.end, rows_a_layer) * words_a_layer)};
  }

  /// The faces that are within a border of some columns and layers.
  faces faces_near(word columns, word_range layers) const {
    constexpr word first_columns = (word{1} << side_border) - 1;
    const std::size_t border = own_layers.first;
    const bool is_near_first = layers.first < own_layers.first + border;
    const bool is_near_last = layers.end + border > own_layers.end;
    return face(0, (columns & first_columns) != 0, columns >> (tile_width - side_border) != 0) |
           face(sides.size() - 1, is_near_first, is_near_last);
  }

  /// The own layers of the tile in a direction that are within a border of these. There must be some.
  word_range reached_from(word_range layers, std::size_t direction) const {
    const std::size_t border = own_layers.first;
    const std::size_t height = own_layers.end - own_layers.first;
    const coordinate rise = border == 0 ? 0 : directions[direction][sides.size() - 1];
    if (rise < 0) return {layers.first - border + height, own_layers.end};
    if (rise > 0) return {own_layers.first, layers.end + border - height};
    return {std::max(layers.first - border, own_layers.first), std::min(layers.end + border, own_layers.end)};
  }

  /// One for each dimension, made once.
  static const block_plan& for_tiles(const tile_set& tiles);

  static faces face(std::size_t axis, bool is_near, bool is_far) {
    return static_cast<faces>(((is_near ? 1U : 0U) | (is_far ? 2U : 0U)) << (2 * axis));
  }
};

}  // namespace topolife::detail
