#pragma once

#include <topolife/stencil.hpp>
#include <topolife/topologies/mesh.hpp>

#include <string>

namespace topolife::detail {

/// A tiling by regular polygons with edges of length 1. Every vertex is a corner of some copy of one polygon, which is
/// repeated in rows.
struct wallpaper {
  int sides;
  double first_corner;  // In degrees.
  double pitch;         // From one copy to the next in its row.
  double row_height;
  bool is_staggered;  // Every other row is moved along by half the pitch.
};

/// The tiling's faces as the cells of a lattice or, if `is_dual`, its vertices.
stencil stencil_of(const wallpaper& pattern, bool is_dual, topologies::across shared, std::string name);

}  // namespace topolife::detail
