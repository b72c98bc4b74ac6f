#pragma once

#include <topolife/lattice.hpp>

#include "bits/plane.hpp"

#include <algorithm>
#include <vector>

namespace topolife::detail {

/// How one axis is cut into tiles. Places along it count from 0, wherever its origin is.
struct folded_axis {
  coordinate length;  // Cells along the axis.
  coordinate tiles;
  coordinate tile;         // Cells along a tile. The last tile may have some to spare.
  coordinate rim;          // Words on each side of a tile, for its neighbours' cells.
  coordinate pitch;        // Words along the axis: the tile, its rims, and any padding.
  coordinate stride = 0;   // Words from one place to the next.
  coordinate spacing = 0;  // Lanes from one tile to the next.

  /// The tile whose word for `place` is the original; others may have copies of it in their rims.
  coordinate home(coordinate place) const { return place < 0 ? 0 : std::min(place / tile, tiles - 1); }

  /// How far along the axis tile `number` keeps `place`.
  coordinate word_of(coordinate place, coordinate number) const { return place - (number * tile) + rim; }
};

struct folding {
  std::vector<folded_axis> axes;
  double words;
};

/// Shares a word's 64 lanes among the axes of a bounded lattice so that its planes are as small as can be.
folding plan_folding(const lattice& grid);

}  // namespace topolife::detail
