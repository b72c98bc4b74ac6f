#pragma once

#include <topolife/lattice.hpp>

#include "bits/plane.hpp"

#include <algorithm>
#include <vector>

namespace topolife::detail {

/// How one axis is cut into panels. Places along it count from 0, wherever its origin is.
struct folded_axis {
  coordinate length;  // Cells along the axis.
  coordinate panels;
  coordinate panel;        // Cells along a panel. The last panel may have some to spare.
  coordinate halo;         // Words on each side of a panel, for its neighbours' cells.
  coordinate pitch;        // Words along the axis: the panel, its halos, and any padding.
  coordinate stride = 0;   // Words from one place to the next.
  coordinate spacing = 0;  // Lanes from one panel to the next.

  /// The panel whose word for `place` is the original; others may have copies of it in their halos.
  coordinate home(coordinate place) const { return place < 0 ? 0 : std::min(place / panel, panels - 1); }

  /// The place just past the last cell of panel `number`.
  coordinate end_of(coordinate number) const { return std::min((number + 1) * panel, length); }

  /// The cells along the last panel. Past so many words, some lanes are halo rather than cells.
  coordinate last_panel() const { return length - ((panels - 1) * panel); }

  /// How far along the axis panel `number` keeps `place`.
  coordinate word_of(coordinate place, coordinate number) const { return place - (number * panel) + halo; }
};

struct folding {
  std::vector<folded_axis> axes;
  double words;
};

/// Shares a word's 64 lanes among the axes of a bounded lattice so that its planes are as small as can be.
folding plan_folding(const lattice& grid);

}  // namespace topolife::detail
