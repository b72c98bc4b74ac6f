#pragma once

#include <topolife/lattice.hpp>

namespace topolife::detail {

/// Points in a line that cross the same seams, so that the cells which they are glued to are in a line too.
struct glued_run {
  /// Nothing if they are past an open edge.
  std::optional<any_point> first;
  coordinate length;
  /// The way that the cells run. `direction` is 1 or -1.
  std::size_t axis;
  coordinate direction;
};

/// For some of the `at_most` points from `start` on along an axis: at least the first, and seldom fewer than there are.
glued_run glue_run(const lattice& grid, const any_point& start, std::size_t axis, coordinate at_most);

/// Whether stepping back over a seam always undoes stepping over it. At a corner where a shift meets a flip, it may
/// not.
bool has_mutual_seams(const lattice& grid);

}  // namespace topolife::detail
