#include "engines/tiles/tile_rows.hpp"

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

/// What a `block_plan` says of the plane, as constants. A slat there is so small that loops within it would cost more
/// than its rows do.
struct plan_of_plane {
  static constexpr std::size_t direction_count = 9;
  static constexpr std::size_t border_slats = 2;
  static constexpr std::size_t rows_a_slat = 4;
  static constexpr std::size_t words_a_slat = 4;
  static constexpr std::array strips{strip{.direction = 4, .from = 0, .to = 0, .rows = 4}};
  static constexpr std::array own_strips = strips;
};

template <class T>
concept slat_plan = std::same_as<T, block_plan> || std::same_as<T, plan_of_plane>;

HWY_INLINE auto with_plan(const block_plan& plan, const std::invocable<const block_plan&> auto& work) {
  return plan.sides.size() == 2 ? work(plan_of_plane{}) : work(plan);
}

HWY_INLINE void for_each_slat(unsigned slats, const std::invocable<std::size_t> auto& work) {
  for (; slats != 0; slats &= slats - 1) work(static_cast<std::size_t>(std::countr_zero(slats)));
}

using few_rows = hn::CappedTag<word, 4>;

/// Calls `work(tag, row)` for each few rows, and then for each that is left over.
HWY_INLINE void for_each_few(std::size_t rows, const std::invocable<few_rows, std::size_t> auto& work) {
  const few_rows few;
  std::size_t row = 0;
  for (; row + hn::Lanes(few) <= rows; row += hn::Lanes(few)) work(few, row);
  for (; row < rows; ++row) work(hn::CappedTag<word, 1>{}, row);
}

/// A single row is put in every lane.
template <std::size_t Rows>
HWY_INLINE hn::Vec<few_rows> as_few(hn::Simd<word, Rows, 0> tag, hn::Vec<decltype(tag)> rows) {
  if constexpr (Rows == 1) {
    return hn::Set(few_rows{}, hn::GetLane(rows));
  } else {
    return rows;
  }
}

HWY_INLINE word bits_in_any_lane(hn::Vec<few_rows> rows) {
  std::array<word, 4> lanes{};
  hn::StoreU(rows, few_rows{}, lanes.data());
  return lanes[0] | lanes[1] | lanes[2] | lanes[3];
}

/// `around` has where the rows of the tile in each direction start.
HWY_INLINE void fill_slat(const slat_plan auto& plan, const word* const* around, slat_source source, word fill,
                          word* to) {
  for (const strip& one : plan.strips) {
    const word* const* const middle = around + one.direction + source.turn;
    const std::array abreast{middle[-1], middle[0], middle[1]};
    for_each_few(one.rows, [&](auto tag, std::size_t row) HWY_ATTR {
      const std::size_t from = source.first_row + one.from + row;
      const auto left = hn::ShiftRight<tile_width - side_border>(hn::LoadU(tag, abreast[0] + from));
      const auto own = hn::ShiftLeft<side_border>(hn::LoadU(tag, abreast[1] + from));
      const auto right = hn::ShiftLeft<tile_width + side_border>(hn::LoadU(tag, abreast[2] + from));
      hn::StoreU(hn::Xor(hn::Set(tag, fill), hn::Or3(left, own, right)), tag, to + one.to + row);
    });
  }
}

std::size_t fill_slats(const tile_batch& batch, const std::uint32_t* links, word fill, word* block) {
  return with_plan(batch.plan, [=](const slat_plan auto& plan) HWY_ATTR {
    const slat_source* const sources = batch.plan.sources.data();
    word* to = block;
    for (const std::uint32_t tile : batch.members) {
      std::array<const word*, most_directions> around;  // NOLINT(*-member-init): most of it is seldom used.
      for (std::size_t direction = 0; direction < plan.direction_count; ++direction)
        around[direction] = batch.rows_of(links[(tile * plan.direction_count) + direction]);
      for_each_slat(batch.packed_slats(tile), [&](std::size_t slat) HWY_ATTR {
        fill_slat(plan, around.data(), sources[slat], fill, to);
        to += plan.words_a_slat;
      });
    }
    return static_cast<std::size_t>(to - block);
  });
}

/// Adds how some slats of a tile differ from other rows to what is known. `other_at(tag, slat, word of the slat in a
/// block, row of the tile)` gives those.
HWY_INLINE void compare_with(const slat_plan auto& plan, leap_margins margins, const word* own, slat_set slats,
                             tile_change& known,
                             const std::invocable<few_rows, std::size_t, std::size_t, std::size_t> auto& other_at) {
  const few_rows few;
  const word left_columns = (word{1} << margins.columns) - 1;
  const word right_columns = left_columns << (tile_width - margins.columns);
  // Each lane has a set of slats.
  auto anywhere = hn::Zero(few);
  auto left = hn::Zero(few);
  auto right = hn::Zero(few);
  for_each_slat(slats, [&](std::size_t slat) HWY_ATTR {
    auto differences = hn::Zero(few);
    for (const strip& one : plan.own_strips) {
      const std::size_t first = ((slat - plan.border_slats) * plan.rows_a_slat) + one.from;
      auto in_strip = hn::Zero(few);
      for_each_few(one.rows, [&](auto tag, std::size_t row) HWY_ATTR {
        const auto these = hn::LoadU(tag, own + first + row);
        in_strip = hn::Or(in_strip, as_few(tag, hn::Xor(these, other_at(tag, slat, one.to + row, first + row))));
      });
      if (one.near != 0) known.near |= bits_in_any_lane(in_strip) != 0 ? one.near : faces{};
      differences = hn::Or(differences, in_strip);
    }
    const auto slat_if_any = [&](word columns) HWY_ATTR {
      const auto are_same = hn::Eq(hn::And(differences, hn::Set(few, columns)), hn::Zero(few));
      return hn::AndNot(hn::VecFromMask(few, are_same), hn::Set(few, word{1} << slat));
    };
    anywhere = hn::Or(anywhere, slat_if_any(~word{0}));
    left = hn::Or(left, slat_if_any(left_columns));
    right = hn::Or(right, slat_if_any(right_columns));
  });
  const word all = bits_in_any_lane(hn::Or3(anywhere, hn::ShiftLeft<16>(left), hn::ShiftLeft<32>(right)));
  known.anywhere |= static_cast<slat_set>(all);
  known.left |= static_cast<slat_set>(all >> 16);
  known.right |= static_cast<slat_set>(all >> 32);
}

void trim_slats(const tile_batch& batch, const word* block, word fill, word* const* results, tile_change* changes) {
  with_plan(batch.plan, [&](const slat_plan auto& plan) HWY_ATTR {
    const auto words_of = [&](unsigned slats) {
      return static_cast<std::size_t>(std::popcount(slats)) * plan.words_a_slat;
    };
    for (const std::uint32_t tile : batch.members) {
      const unsigned packed = batch.packed_slats(tile);
      const auto trim = [&, block, result = *results++](auto tag, std::size_t slat, std::size_t in_slat,
                                                        std::size_t row) HWY_ATTR {
        const auto rows = hn::LoadU(tag, block + words_of(packed & ((1U << slat) - 1)) + in_slat);
        const auto cells =
            hn::And(hn::ShiftRight<side_border>(hn::Xor(rows, hn::Set(tag, fill))), hn::Set(tag, tile_row_cells));
        hn::StoreU(cells, tag, result + row);
        return cells;
      };
      compare_with(plan, batch.margins, batch.rows_of(tile), batch.list.slats_of(tile), *changes++, trim);
      block += words_of(packed);
    }
  });
}

void compare_slats(const block_plan& whole, leap_margins margins, const word* one, const word* other,
                   tile_change& known) {
  with_plan(whole, [&](const slat_plan auto& plan) HWY_ATTR {
    compare_with(plan, margins, one, whole.own_slats(), known,
                 [other](auto tag, std::size_t /*slat*/, std::size_t /*in_slat*/, std::size_t row)
                     HWY_ATTR { return hn::LoadU(tag, other + row); });
  });
}

void copy_slats(const block_plan& whole, slat_set slats, const word* from, word* to) {
  with_plan(whole, [=](const slat_plan auto& plan) HWY_ATTR {
    for_each_slat(slats >> plan.border_slats, [&](std::size_t slat) HWY_ATTR {
      const std::size_t first = slat * plan.rows_a_slat;
      for_each_few(plan.rows_a_slat, [&](auto tag, std::size_t row) HWY_ATTR {
        hn::StoreU(hn::LoadU(tag, from + first + row), tag, to + first + row);
      });
    });
  });
}

}  // namespace
}  // namespace topolife::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topolife::detail {

HWY_EXPORT(fill_slats);
HWY_EXPORT(compare_slats);
HWY_EXPORT(trim_slats);
HWY_EXPORT(copy_slats);

std::size_t fill_slats(const tile_batch& batch, const std::uint32_t* links, word fill, word* block) {
  return HWY_DYNAMIC_DISPATCH(fill_slats)(batch, links, fill, block);
}

void trim_slats(const tile_batch& batch, const word* block, word fill, word* const* results, tile_change* changes) {
  HWY_DYNAMIC_DISPATCH(trim_slats)(batch, block, fill, results, changes);
}

void compare_slats(const block_plan& plan, leap_margins margins, const word* one, const word* other,
                   tile_change& known) {
  HWY_DYNAMIC_DISPATCH(compare_slats)(plan, margins, one, other, known);
}

void copy_slats(const block_plan& plan, slat_set slats, const word* from, word* to) {
  HWY_DYNAMIC_DISPATCH(copy_slats)(plan, slats, from, to);
}

}  // namespace topolife::detail
#endif
