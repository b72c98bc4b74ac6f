#pragma once

#include "layouts/grid_layout.hpp"

namespace topolife::detail {

/// A bit a cell, in reading order, with nothing between. A look slides the whole plane, and a mask picks out the cells
/// that went past an edge. This suits grids that are nearly all edge: many short axes, or a very wide stencil.
class flat_layout final : public grid_layout {
 public:
  /// Every gluing must be open or a plain wrap.
  explicit flat_layout(const lattice& grid);

  std::size_t words() const override;
  std::size_t margin() const override { return words() + (2 * vector_words); }
  placement locate(std::size_t slot) const override { return {slot, 1, cells_ - slot}; }
  void seal(word* bits) const override;

  wire look(circuit& gates, wire from, std::size_t axis, coordinate distance) const override;
  bool ends_abruptly(std::size_t axis) const override { return grid().axes()[axis].ends == gluing::open; }

 private:
  coordinate stride(std::size_t axis) const;

  /// The cells that are among the first `count` along an axis.
  wire first_along(circuit& gates, std::size_t axis, coordinate count) const;

  std::size_t cells_;
};

}  // namespace topolife::detail
