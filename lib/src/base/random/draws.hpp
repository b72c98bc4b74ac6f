#pragma once

#include <topolife/cell.hpp>

#include "base/random/ars.hpp"

#include <span>

// The definition of chance. Its values are part of the interface and must never change.
//
// A draw is a number from 0 to 1 at every cell. Cells come in *groups* of 128, and one block from the generator gives a
// group one binary digit of each of its numbers. To compare the numbers with a threshold, digits are made from the
// highest until every cell differs from the threshold in one. That takes two digits for one cell on average, and about
// eight for a whole group, so in bulk a cell costs a tenth of a block.
namespace topolife::detail {

inline constexpr std::size_t cells_a_group = 128;
inline constexpr std::size_t most_digits = 64;
inline constexpr std::size_t digits_at_once = 4;

/// A cell's group is this over 128, and its bit is the remainder. Along a row of points, or from one integer to the
/// next, a cell's hash goes up by the golden ratio, so this goes up by 1. Each row has a group that starts at x = 0.
inline std::uint64_t place_in_draws(const any_cell& cell) {
  constexpr std::uint64_t inverse = 0xf1de83e19937733d;
  static_assert(inverse * golden_ratio == 1);
  const std::uint64_t place = cell_access::hash(cell) * inverse;
  if (cell.coordinates().empty()) return place;
  return place - ((place - static_cast<std::uint64_t>(cell.coordinates().front())) % cells_a_group);
}

/// The threshold that so large a share of all draws is below. It must be less than 1.
inline std::uint64_t threshold_for(double share) { return static_cast<std::uint64_t>(share * 0x1p64); }

/// One draw, at all cells. A group's digit d, of which 0 is the highest, is `ars::generate({group, d}, keys[0])`. The
/// group's first cell has the lowest bit of that.
struct draw_stream {
  std::array<ars::block, ars::rounds + 1> keys;

  static draw_stream of(std::uint64_t seed, std::int64_t generation, std::uint64_t number);
};

/// A group's digits from `first` on, which is a multiple of their number.
void draw_digits(const draw_stream& stream, std::uint64_t group, std::size_t first,
                 std::span<ars::block, digits_at_once> digits);

/// The digits of one group of one draw, made as they are needed. The next cell to be asked about is often in that
/// group.
class lazy_digits {
 public:
  /// The draw is known to agree with the threshold in its first `alike` digits, which is a multiple of
  /// `digits_at_once`.
  bool is_below(const draw_stream& stream, std::uint64_t group, std::size_t bit, std::uint64_t threshold,
                std::size_t alike = 0);

  /// Before it is used for another draw.
  void forget() { known_ = 0; }

 private:
  std::uint64_t group_ = 0;
  std::uint64_t known_ = 0;  // A bit for each digit that starts a batch which has been made.
  std::array<ars::block, most_digits> digits_{};
};

/// For each cell of the groups, eight digits as a byte. They start at `first`, which is a multiple of eight.
void draw_bytes(const draw_stream& stream, std::span<const std::uint64_t> groups, std::size_t first,
                std::uint8_t* bytes);

/// Sets a bit of `below` for each byte that is below the limit, and one of `tied` for each that equals it. The bytes
/// fill whole words of those.
void compare_bytes(std::span<const std::uint8_t> bytes, std::uint8_t limit, std::uint64_t* below, std::uint64_t* tied);

/// For each threshold, fills two words a group, which are set at each cell whose draw is below it.
void draw_below(const draw_stream& stream, std::span<const std::uint64_t> groups,
                std::span<const std::uint64_t> thresholds, std::span<std::uint64_t* const> below);

}  // namespace topolife::detail
