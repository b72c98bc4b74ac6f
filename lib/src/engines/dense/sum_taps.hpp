#pragma once

#include <topolife/lattice.hpp>
#include <topolife/memory.hpp>

// A stencil as differences of running sums. Let R be the number of live cells in a row up to and including each place.
// A stretch of the row is then the difference of two values of R, however long it is, so a stencil needs two *taps* for
// each of its rows, one at each end:
//
//     . . - # +  . .          In this diamond, the last cell of each row is added, and the place just before its first
//     . - # # # +  .          is subtracted.
//     - # # # # # +
//
// Where such taps lie in a straight line, upright or diagonal, a second running sum of R along that line turns them
// all into two. So a diamond of any radius has eight taps, and a disc has fewer than two a row.
namespace topolife::detail {

/// Which running sum a tap reads: R itself, or the sum of R along a line that moves -1, 0 or 1 along x in each slab. A
/// slab is one place along the last axis.
enum class running_sum : std::uint8_t { along_row, leftward, upright, rightward };

inline constexpr std::array running_sums{running_sum::along_row, running_sum::leftward, running_sum::upright,
                                         running_sum::rightward};

constexpr coordinate slope_of(running_sum line) { return static_cast<coordinate>(line) - 2; }

struct sum_tap {
  running_sum sum;
  any_point offset;
};

/// A cell's count is the total of what is added, less that of what is taken.
struct sum_taps {
  budgeted_vector<sum_tap> added{"the stencil's sums"};
  budgeted_vector<sum_tap> taken{"the stencil's sums"};
};

/// The stencil must have one class of cell, and the lattice at least two axes.
sum_taps taps_of(const lattice& grid);

}  // namespace topolife::detail
