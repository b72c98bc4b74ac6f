#pragma once

#include <topolife/point.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace topolife::detail {

/// How many cells have been counted in each block of a window. Blocks start at the window's first cell.
class block_counts {
 public:
  block_counts(const any_region& window, const any_point& block);

  const any_region& window() const { return window_; }
  const any_point& block() const { return block_; }

  /// The cells whose bits are set, from `start` rightward. Those outside the window are ignored.
  void add_bits(const any_point& start, std::uint64_t cells);
  /// The same for a longer row, from bit `first` on. One more word must follow it.
  void add_bit_row(const any_point& start, const std::uint64_t* bits, std::size_t first, coordinate length);

  /// The cells that are not empty, from `start` rightward. They must be in the window.
  void add_row(const any_point& start, std::span<const std::uint8_t> states);

  /// Shares `count` among the blocks that a box meets, as if its cells lay evenly.
  void spread(const any_region& box, double count);

  /// So far, in reading order.
  std::span<double> counts() { return counts_; }

  /// Each count as a share of its block's cells, in reading order.
  std::vector<double> shares() &&;

 private:
  /// The index of the first block in a cell's row of blocks, unless the row misses the window.
  bool find_row(std::span<const coordinate> cell, std::size_t& index) const;
  any_region cells_of(const any_point& place) const;

  any_region window_;
  any_point block_;
  any_region places_;
  std::vector<double> counts_;
};

}  // namespace topolife::detail
