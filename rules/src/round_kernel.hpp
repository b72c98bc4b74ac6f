#pragma once

#include <topolife/stencil.hpp>

#include <functional>

// Stencils whose weights depend only on distance, and add up to 1 for each cell. Equal distances have exactly equal
// weights, which is what lets an engine add rows before it multiplies.
namespace topolife::detail {

struct round_kernel {
  double radius;
  /// It is 0 from the radius on.
  std::function<double(double distance)> height_at;
};

stencil on_square_lattice(const round_kernel& kernel, std::size_t dimensions);

/// Distances are between the centres of tiles, in units that make their mean area 1. A stencil with no outlines
/// has squares or cubes.
stencil on_tiling(const round_kernel& kernel, const stencil& tiles);

}  // namespace topolife::detail
