#pragma once

#include "engines/tiles/tile_list.hpp"

// Moving slats between tiles and blocks, and comparing them.
namespace topolife::detail {

/// One plane of a few tiles that are stepped together. Their block is *packed*: for each tile in turn it has the listed
/// slats and those within the margin of them, and no others.
struct tile_batch {
  const block_plan& plan;
  const tile_list& list;
  std::span<const std::uint32_t> members;
  leap_margins margins;
  /// Where the plane starts in a blank tile that lies just before the first, and how far apart tiles are.
  const word* blank;
  std::uint32_t tile_words;

  const word* rows_of(std::uint32_t tile) const { return blank + (std::size_t{tile + 1} * tile_words); }
  slat_set packed_slats(std::uint32_t tile) const { return with_margin(list.slats_of(tile), margins.slats); }
};

/// Makes the block, exclusive-ored with `fill`, and says how many words it has. `links` has the tile in each direction
/// from each tile.
std::size_t fill_slats(const tile_batch& batch, const std::uint32_t* links, word fill, word* block);

/// The slats in which a tile has changed.
struct tile_change {
  slat_set anywhere = 0;
  /// Near enough to a side to reach the next tile.
  slat_set left = 0;
  slat_set right = 0;
  faces near = 0;
};

/// The reverse, for the listed slats. Each member's go to its place in `results`, which may be the tile itself. How
/// they differ from what the tile had is added to its place in `changes`.
void trim_slats(const tile_batch& batch, const word* block, word fill, word* const* results, tile_change* changes);

/// Adds how one plane of two tiles differs to what is known.
void compare_slats(const block_plan& plan, leap_margins margins, const word* one, const word* other,
                   tile_change& known);

/// From one plane of a tile to another.
void copy_slats(const block_plan& plan, slat_set slats, const word* from, word* to);

}  // namespace topolife::detail
