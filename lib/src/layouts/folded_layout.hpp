#pragma once

#include "layouts/folding.hpp"
#include "layouts/grid_layout.hpp"
#include "layouts/halo.hpp"

namespace topolife::detail {

/// The grid is cut into as many as 64 equal panels, which are stacked: word (x, y, ...) holds cell (x, y, ...) of every
/// panel, one in each bit lane. A neighbour is then a whole word a fixed distance away, and no bit is ever shifted:
///
///       the grid          the plane
///     +----+----+       . . . . . .      w  a word with four lanes in use: a, b, c, d
///     | a  | b  |       . w w w w .      .  the halo, where each lane has a copy of the cell
///     +----+----+       . w w w w .         that lies just beyond its panel
///     | c  | d  |       . . . . . .
///     +----+----+
///
/// Sealing fills the halo. That is the only place where the gluing matters, so one kernel serves every surface.
class folded_layout final : public grid_layout {
 public:
  folded_layout(const lattice& grid, const folding& plan);

  const std::vector<folded_axis>& axes() const { return axes_; }

  const detail::halo& halo() const { return halo_; }

  std::size_t words() const override { return words_; }
  std::size_t margin() const override { return margin_; }
  placement locate(std::size_t slot) const override;
  void seal(word* bits) const override { halo_.fill(bits); }
  void for_each_stretch(const std::function<void(const stretch&)>& visit) const override;

  /// The same stretches, each with the slot of its first word's cell in lane 0.
  void for_each_row_of_panels(const std::function<void(const stretch&, std::size_t slot)>& visit) const;

  /// How many slots further on each lane's cells are than those of lane 0.
  std::array<std::size_t, word_bits> slots_of_lanes() const;

  wire look(circuit& gates, wire from, std::size_t axis, coordinate distance) const override {
    return gates.moved(from, distance * axes_[axis].stride * static_cast<coordinate>(word_bits));
  }

 private:
  std::vector<folded_axis> axes_;
  std::size_t words_;
  std::size_t margin_ = 2 * vector_words;
  std::vector<word> lanes_of_last_panel_;  // Along each axis.
  detail::halo halo_;
};

/// Null unless the layout is folded.
inline const folded_layout* as_folded(const layout& places) {
  return typeid(places) == typeid(folded_layout) ? static_cast<const folded_layout*>(&places) : nullptr;
}

}  // namespace topolife::detail
