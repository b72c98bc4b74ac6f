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

/// A word and the two beside it in memory, added up.
struct row_sum {
  bit_vector cell;
  bit_vector ones;
  bit_vector twos;
};

HWY_INLINE row_sum sum_three(const word* row) {
  const bit_vector left = pinned(load(row - 1));
  const bit_vector right = pinned(load(row + 1));
  const bit_vector cell = pinned(load(row));
  const bit_vector one_side = gate_of(hn::Xor(left, right));
  return {cell, gate_of(hn::Xor(one_side, cell)), gate_of(choose(one_side, cell, left))};
}

/// How three bits add up: whether to an odd number, and whether to one or two.
struct three_bits {
  bit_vector is_odd;
  bit_vector is_mixed;
};

/// One digit of the sums of the last two rows. Each three rows share a step with the next three.
class digit_column {
 public:
  HWY_INLINE digit_column(bit_vector above, bit_vector last) : last_(last), differs_(hn::Xor(above, last)) {}

  HWY_INLINE three_bits push(bit_vector next) {
    const bit_vector differs = gate_of(hn::Xor(last_, next));
    const three_bits sum{gate_of(hn::Xor(differs_, next)), gate_of(hn::Or(differs_, differs))};
    last_ = next;
    differs_ = differs;
    return sum;
  }

 private:
  bit_vector last_;
  bit_vector differs_;
};

template <std::size_t Rows>
HWY_INLINE void step_column(const word* from, word* to, std::size_t pitch) {
  const row_sum above = sum_three(from - pitch);
  row_sum middle = sum_three(from);
  digit_column ones(above.ones, middle.ones);
  digit_column twos(above.twos, middle.twos);
  HWY_UNROLL(16)
  for (std::size_t row = 0; row < Rows; ++row, to += pitch) {
    from += pitch;
    asm("" : "+r"(from), "+r"(to));  // Otherwise each row has a pointer of its own, and they do not fit the registers.
    const row_sum below = sum_three(from);
    const three_bits low = ones.push(below.ones);
    const three_bits high = twos.push(below.twos);
    put(conway(middle.cell, low.is_odd, low.is_mixed, high.is_odd, high.is_mixed), to);
    middle = below;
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
  std::size_t row = step_bands<16>(from, to, pitch, 0, rows);
  row = step_bands<4>(from, to, pitch, row, rows);
  step_bands<1>(from, to, pitch, row, rows);
}

/// The next generation of a vector of rows, each a word.
HWY_INLINE bit_vector next_rows(const word* rows) {
  const auto [self, ones, twos] = sum_three(rows);
  const three_bits low = digit_column(hn::ShiftLeft<1>(ones), ones).push(hn::ShiftRight<1>(ones));
  const three_bits high = digit_column(hn::ShiftLeft<1>(twos), twos).push(hn::ShiftRight<1>(twos));
  return conway(self, low.is_odd, low.is_mixed, high.is_odd, high.is_mixed);
}

void step_life_blocks(word* from, word* to, block_run blocks) {
  for (std::size_t steps_left = blocks.steps; steps_left-- > 0; std::swap(from, to)) {
    for (const word_range wanted : blocks.wanted) {
      const std::size_t first = (wanted.first - steps_left) / vector_length() * vector_length();
      const std::size_t end = wanted.end + steps_left;
      for (std::size_t row = first; row < end; row += vector_length()) put(next_rows(from + row), to + row);
    }
  }
}

}  // namespace
}  // namespace topolife::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topolife::detail {

HWY_EXPORT(step_life);
HWY_EXPORT(step_life_blocks);

void step_life_blocks(word* one, word* other, const block_run& blocks) {
  HWY_DYNAMIC_DISPATCH(step_life_blocks)(one, other, blocks);
}

void step_life(const word* from, word* to, std::size_t pitch, std::size_t rows) {
  HWY_DYNAMIC_DISPATCH(step_life)(from, to, pitch, rows);
}

bool is_conway(const lattice& grid, const decision_graph& graph) {
  if (grid.dimensions() != 2 || grid.stencil().classes() > 1 || grid.stencil().size(2) != 8) return false;
  const std::optional<count_table> table = graph.states == 2 ? count_table::of(graph) : std::nullopt;
  return table && table->is_counted[1] == 1 && table->next == std::vector<any_state>{0, 0, 0, 1, 0, 0, 0, 1, 1, 0} &&
         std::ranges::is_permutation(grid.stencil().offsets(2), stencil::ball(stencil::norm::chebyshev, 1).offsets(2));
}

}  // namespace topolife::detail
#endif
