#pragma once

#include <topolife/point.hpp>

#include "circuit/circuit.hpp"

namespace topolife::detail {

/// How a circuit looks along the axes of a grid. That depends on where the cells' bits lie, which a layout knows.
class grid_view {
 public:
  virtual ~grid_view() = default;

  /// Each cell's view of the one `distance` along an axis.
  virtual wire look(circuit& gates, wire from, std::size_t axis, coordinate distance) const = 0;

  /// Whether a look past the end of this axis gives nothing, even of a sum that reaches back inside.
  virtual bool ends_abruptly(std::size_t /*axis*/) const { return false; }
};

}  // namespace topolife::detail
