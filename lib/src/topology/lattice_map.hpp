#pragma once

#include "topology/geometry.hpp"

#include <vector>

namespace topolife::detail {

/// A rigid motion of a lattice's points. It is given for one period, and for a step of one period along each axis. On
/// squares and hexagons the period is one cell, and the map is then affine.
struct lattice_map {
  any_point period;
  /// Where each point of the period goes, in reading order.
  std::vector<any_point> images;
  /// How far the image moves for each step.
  std::vector<any_point> steps;

  static lattice_map translation(const any_point& by);

  bool is_affine() const { return images.size() == 1; }
  bool is_translation() const { return is_affine() && steps == translation(period).steps; }

  /// Throws if the result is out of range.
  any_point operator()(const any_point& p) const;

  /// The same, followed by a translation.
  lattice_map then(const any_point& by) const;
};

/// Whether the map takes each cell's neighbours and their weights to those of its image, for the cells in a box of
/// these sides at the origin.
bool keeps_neighbours(const lattice_map& map, const stencil& shape, const any_point& sides);

}  // namespace topolife::detail
