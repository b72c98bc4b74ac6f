#pragma once

#include "layouts/grid_layout.hpp"

namespace topolife::detail {

/// A bit a cell, in reading order, with nothing between. A look slides the whole plane, and a mask picks out the cells
/// that went past an edge. This suits grids that are nearly all edge: many short axes, or a very wide stencil.
///
/// A box that is cut all round from a larger lattice needs no masks, since one edge is as good as another. The first
/// and last cells then look into some padding, which sealing fills with the state of the first.
class flat_layout final : public grid_layout {
 public:
  flat_layout(const lattice& grid, bool is_cut_all_round);

  std::size_t words() const override;
  std::size_t margin() const override { return (is_cut_ ? padding_ : words()) + (2 * vector_words); }
  placement locate(std::size_t slot) const override { return {(padding_ * word_bits) + slot, 1, cells_ - slot}; }
  void seal(word* bits) const override;

  /// Every gluing must be open or a plain wrap.
  wire look(circuit& gates, wire from, std::size_t axis, coordinate distance) const override;
  bool ends_abruptly(std::size_t axis) const override { return grid().axes()[axis].ends == gluing::open; }

 private:
  coordinate stride(std::size_t axis) const;

  /// The cells that are among the first `count` along an axis.
  wire first_along(circuit& gates, std::size_t axis, coordinate count) const;

  std::size_t cells_;
  bool is_cut_;
  std::size_t padding_ = 0;  // The words before the cells, and after them.
};

}  // namespace topolife::detail
