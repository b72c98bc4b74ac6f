#pragma once

#include "engines/dense/dense.hpp"

#include <span>
#include <vector>

namespace topolife::detail {

/// A box cut from an unbounded lattice, run by the dense engine. It has the whole of each bounded axis. Across a cut, a
/// cell sees others that are near one. So it is right wherever the cuts are out of reach, and everywhere if only
/// background is within reach of them.
class dense_box {
 public:
  /// Why boxes cannot be cut from this lattice; empty if they can.
  static obstacle obstacle_in(const lattice& grid);

  /// The lattice as far as the cells of a box can tell in so many steps: an axis whose ends they cannot reach has none.
  static lattice as_seen_from(const lattice& grid, const any_region& box, std::int64_t steps);

  /// `box` with all that it can reach, or be reached from, in so many steps. Throws if that leaves the range.
  static any_region grown(const lattice& grid, any_region box, std::int64_t steps);

  /// Splits boxes into groups that cannot affect one another within so many steps. Each group is indices into `boxes`.
  static std::vector<std::vector<std::size_t>> clusters(const lattice& grid, std::span<const any_region> boxes,
                                                        std::int64_t steps);

  /// Every cell starts in the state `fill`. If it is to run only one rule, which cannot tell one place from another,
  /// the box is made a little larger, to a round size, and shares its layout and its compiled circuit with the last few
  /// of that size.
  dense_box(const lattice& grid, const any_region& box, any_state fill, const bound_rule* only_rule = nullptr);

  const any_region& box() const { return box_; }

  /// Exclusive-ors states into the cells from `start` rightward.
  void toggle(const any_point& start, std::span<const any_state> states);
  void toggle_bits(const any_point& start, std::size_t plane, word cells);
  void read(const any_point& start, std::span<any_state> states) const;

  /// Reads each row in turn, and gives it to `visit` with its first cell.
  void for_each_row(const std::function<void(const any_point&, std::span<any_state>)>& visit) const;

  /// Visits the cells that differ from a background. The box is of no further use.
  void take_bit_rows(any_state background, const bit_row_visitor& visit) &&;

  /// Says whether every cell came back as it was.
  bool advance(const bound_rule& rule, interval run, unsigned threads);

 private:
  any_region box_;
  topology_ptr topology_;  // The box as a lattice of its own, which may lie elsewhere.
  std::shared_ptr<const grid_layout> layout_;
  planes bits_;
};

/// The box around some of `boxes`.
any_region hull(std::span<const any_region> boxes, std::span<const std::size_t> chosen);

}  // namespace topolife::detail
