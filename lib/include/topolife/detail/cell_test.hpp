#pragma once

#include <topolife/detail/world_data.hpp>

namespace topolife::detail {

/// Something that a rule asks about the cell, without being given the cell. The engines can then work out the answers
/// in advance, as a plane.
struct cell_test {
  predicate accepts;
  /// Where the answers repeat along each axis, the period; otherwise it has no coordinates.
  any_point period{};
  /// The answers cannot change from one call of `evolve` to the next.
  bool is_fixed = false;
};

}  // namespace topolife::detail
