#include "engines/tiles/tile_rows.hpp"

#include "engines/tiles/block_plan.hpp"

#include <algorithm>
#include <array>
#include <concepts>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/tiles/tile_rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topolife::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Rows are taken four at a time. Changes are found in the same fours, so in the plane none is left over.
using few_rows = hn::CappedTag<word, 4>;

/// Calls `work(tag, row)` for each few rows, and then for each that is left over.
HWY_INLINE void for_each_few(std::size_t rows, std::invocable<few_rows, std::size_t> auto work) {
  const few_rows few;
  std::size_t row = 0;
  for (; row + hn::Lanes(few) <= rows; row += hn::Lanes(few)) work(few, row);
  for (; row < rows; ++row) work(hn::CappedTag<word, 1>{}, row);
}

void join_rows(const rows_abreast& from, word fill, word* block, std::size_t rows) {
  for_each_few(rows, [=](auto tag, std::size_t row) HWY_ATTR {
    const auto left = hn::ShiftRight<tile_width - side_border>(hn::LoadU(tag, from.left + row));
    const auto middle = hn::ShiftLeft<side_border>(hn::LoadU(tag, from.middle + row));
    const auto right = hn::ShiftLeft<tile_width + side_border>(hn::LoadU(tag, from.right + row));
    hn::StoreU(hn::Xor(hn::Set(tag, fill), hn::Or3(left, middle, right)), tag, block + row);
  });
}

/// `other_at(tag, row)` gives the rows to compare with those of `one`.
HWY_INLINE void compare_with(const word* one, word_range rows, row_differences& known,
                             std::invocable<few_rows, std::size_t> auto other_at) {
  const few_rows few;
  auto columns = hn::Zero(few);
  std::size_t first = known.rows.first;
  std::size_t end = known.rows.end;
  // Which rows differ cannot be foreseen, so this has no branch.
  const auto note = [&](word_range some, bool are_same) {
    const std::size_t all_if_same = 0 - std::size_t{are_same};
    first = std::min(first, some.first | all_if_same);
    end = std::max(end, some.end & ~all_if_same);
  };
  std::size_t row = rows.first;
  for (; row + hn::Lanes(few) <= rows.end; row += hn::Lanes(few)) {
    const auto these = hn::LoadU(few, one + row);
    const auto those = other_at(few, row);
    columns = hn::Or(columns, hn::Xor(these, those));
    note({row, row + hn::Lanes(few)}, hn::AllTrue(few, hn::Eq(these, those)));
  }
  std::array<word, 4> lanes{};
  hn::StoreU(columns, few, lanes.data());
  known.columns |= lanes[0] | lanes[1] | lanes[2] | lanes[3];
  for (; row < rows.end; ++row) {
    const word other = hn::GetLane(other_at(hn::CappedTag<word, 1>{}, row));
    known.columns |= one[row] ^ other;
    note({row, row + 1}, one[row] == other);
  }
  known.rows.first = first;
  known.rows.end = end;
}

void compare_rows(const word* one, const word* other, word_range rows, row_differences& known) {
  compare_with(one, rows, known, [other](auto tag, std::size_t row) HWY_ATTR { return hn::LoadU(tag, other + row); });
}

void trim_rows(const word* block, word fill, const word* now, word* next, word_range rows, row_differences& known) {
  compare_with(now, rows, known, [=](auto tag, std::size_t row) HWY_ATTR {
    const auto whole = hn::Xor(hn::Set(tag, fill), hn::LoadU(tag, block + (row - rows.first)));
    const auto cells = hn::And(hn::ShiftRight<side_border>(whole), hn::Set(tag, tile_row_cells));
    hn::StoreU(cells, tag, next + row);
    return cells;
  });
}

}  // namespace
}  // namespace topolife::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topolife::detail {

HWY_EXPORT(join_rows);
HWY_EXPORT(trim_rows);
HWY_EXPORT(compare_rows);

void join_rows(const rows_abreast& from, word fill, word* block, std::size_t rows) {
  HWY_DYNAMIC_DISPATCH(join_rows)(from, fill, block, rows);
}

void trim_rows(const word* block, word fill, const word* now, word* next, word_range rows, row_differences& known) {
  HWY_DYNAMIC_DISPATCH(trim_rows)(block, fill, now, next, rows, known);
}

void compare_rows(const word* one, const word* other, word_range rows, row_differences& known) {
  HWY_DYNAMIC_DISPATCH(compare_rows)(one, other, rows, known);
}

}  // namespace topolife::detail
#endif
