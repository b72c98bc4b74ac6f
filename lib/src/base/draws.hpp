#pragma once

#include <topolife/detail/cell_hash.hpp>

#include "base/philox.hpp"

// The definition of chance. Its values are part of the interface and must never change.
//
// A draw is a number from 0 to 1 at every cell. Cells come in *groups* of 128, and one block from the generator gives a
// group one binary digit of each of its numbers. To compare the numbers with a threshold, digits are made from the
// highest until every cell differs from the threshold in one. That takes two digits for one cell on average, and about
// eight for a whole group, so in bulk a cell costs a sixteenth of a block.
namespace topolife::detail {

inline constexpr std::size_t cells_a_group = 128;

/// A cell's group is this over 128, and its bit is the remainder. Along a lattice's row, or from one integer to the
/// next, a cell's hash goes up by the golden ratio, so this goes up by 1.
constexpr std::uint64_t place_in_draws(std::uint64_t hash_of_cell) {
  constexpr std::uint64_t inverse = 0xf1de83e19937733d;
  static_assert(inverse * golden_ratio == 1);
  return hash_of_cell * inverse;
}

/// One draw, at all cells.
struct draw_stream {
  philox::key secret;
  std::uint32_t salt;

  static constexpr draw_stream of(std::uint64_t seed, std::int64_t generation, std::uint64_t number) {
    using philox::high_half;
    using philox::low_half;
    const auto time = static_cast<std::uint64_t>(generation);
    const philox::block made = philox::generate({low_half(time), high_half(time), low_half(number), high_half(number)},
                                                {low_half(seed), high_half(seed)});
    return {{made[0], made[1]}, made[2]};
  }

  /// Digit 0 is the highest. A group's first cell is the lowest bit of the first value.
  constexpr philox::block digits(std::uint64_t group, std::uint32_t digit) const {
    return philox::generate({philox::low_half(group), philox::high_half(group), digit, salt}, secret);
  }
};

}  // namespace topolife::detail
