#pragma once

#include "topology/lattice_map.hpp"

#include <complex>
#include <optional>

// The turns and mirrors of a tiling, found from its outlines. A place on the page is a complex number, x + iy. Since y
// runs down, multiplying by i turns clockwise on the screen.
namespace topolife::detail {

using page_place = std::complex<double>;

/// About a pivot: a mirroring of y if `is_mirror`, and then a multiplication by `turn`.
struct page_motion {
  page_place turn;
  bool is_mirror = false;
  page_place pivot{};
  /// A slide that follows.
  page_place slide{};
};

page_place centre_of_cell(const stencil& tiling, const any_point& cell);

/// What the motion does to the cells; nothing unless it takes every tile to a tile.
std::optional<lattice_map> map_of_motion(const stencil& tiling, const page_motion& motion);

/// About the centre of the tile at the origin or, if that has none, about the corner of it that has the smallest.
/// Nothing if the tiling has no turn there.
std::optional<page_motion> smallest_turn(const stencil& tiling);

}  // namespace topolife::detail
