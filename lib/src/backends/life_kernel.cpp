// Conway's rule with the whole circuit in registers. A column of vectors is walked downward, so each row's sum of three
// is made once and used three times. Rows are taken in bands that the prefetcher can follow.
#include "backends/life_kernel.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backends/life_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "bits/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace topolife::detail::HWY_NAMESPACE {
namespace {

/// A word and the two beside it in memory.
HWY_INLINE void sum_three(const word* row, bit_vector& cell, bit_vector& ones, bit_vector& twos) {
  const bit_vector left = load(row - 1);
  const bit_vector right = load(row + 1);
  cell = load(row);
  ones = parity(left, right, cell);
  twos = majority(left, right, cell);
}

template <std::size_t Rows>
HWY_INLINE void step_column(const word* HWY_RESTRICT from, word* HWY_RESTRICT to, std::size_t pitch) {
  bit_vector self;
  bit_vector ones_above;
  bit_vector twos_above;
  bit_vector ones;
  bit_vector twos;
  sum_three(from - pitch, self, ones_above, twos_above);
  sum_three(from, self, ones, twos);
  HWY_UNROLL(16)
  for (std::size_t row = 0; row < Rows; ++row) {
    bit_vector below;
    bit_vector ones_below;
    bit_vector twos_below;
    sum_three(from + ((row + 1) * pitch), below, ones_below, twos_below);
    put(conway(self, parity(ones_above, ones, ones_below), mixed(ones_above, ones, ones_below),
               parity(twos_above, twos, twos_below), mixed(twos_above, twos, twos_below)),
        to + (row * pitch));
    self = below;
    ones_above = ones;
    twos_above = twos;
    ones = ones_below;
    twos = twos_below;
  }
}

/// Steps as many whole bands as there are from `row` on, and says where it got to.
template <std::size_t Rows>
HWY_INLINE std::size_t step_bands(const word* from, word* to, std::size_t pitch, std::size_t row, std::size_t rows) {
  for (; row + Rows <= rows; row += Rows) {
    for (std::size_t x = row * pitch; x < (row + 1) * pitch; x += vector_length())
      step_column<Rows>(from + x, to + x, pitch);
  }
  return row;
}

void step_life(const word* from, word* to, std::size_t pitch, std::size_t rows) {
  const std::size_t row = step_bands<8>(from, to, pitch, 0, rows);
  step_bands<1>(from, to, pitch, row, rows);
}

void step_life_rows(const word* HWY_RESTRICT from, word* HWY_RESTRICT to, std::size_t count) {
  for (std::size_t row = 0; row < count; row += vector_length()) {
    bit_vector self;
    bit_vector ones;
    bit_vector twos;
    sum_three(from + row, self, ones, twos);
    const bit_vector ones_left = hn::ShiftLeft<1>(ones);
    const bit_vector ones_right = hn::ShiftRight<1>(ones);
    const bit_vector twos_left = hn::ShiftLeft<1>(twos);
    const bit_vector twos_right = hn::ShiftRight<1>(twos);
    put(conway(self, parity(ones_left, ones, ones_right), mixed(ones_left, ones, ones_right),
               parity(twos_left, twos, twos_right), mixed(twos_left, twos, twos_right)),
        to + row);
  }
}

}  // namespace
}  // namespace topolife::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topolife::detail {

HWY_EXPORT(step_life);
HWY_EXPORT(step_life_rows);

void step_life_rows(const word* from, word* to, std::size_t count) {
  HWY_DYNAMIC_DISPATCH(step_life_rows)(from, to, count);
}

void step_life(const word* from, word* to, std::size_t pitch, std::size_t rows) {
  HWY_DYNAMIC_DISPATCH(step_life)(from, to, pitch, rows);
}

bool is_conway(const lattice& grid, const rule_table& table) {
  if (grid.dimensions() != 2 || grid.stencil().classes() > 1 || grid.stencil().size(2) != 8) return false;
  std::vector<any_point> offsets = grid.stencil().offsets(2);
  return std::ranges::is_permutation(offsets, stencil::ball(stencil::norm::chebyshev, 1).offsets(2)) &&
         table.has_one_count() && table.states == 2 && table.group_of[1] == 1 &&
         table.next[0] == std::vector<rule_table::entry>{0, 0, 0, 1, 0, 0, 0, 1, 1, 0};
}

}  // namespace topolife::detail
#endif
