#include "base/random/draws.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "base/random/draws.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topolife::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// A vector is one block, or half of one where the processor has no vectors.
using block_tag = hn::CappedTag<std::uint64_t, 2>;
using block_part = hn::Vec<block_tag>;

HWY_INLINE block_part part_of(const ars::block& whole, std::size_t half = 0) {
  return hn::LoadU(block_tag{}, &whole[half]);
}

/// A round must wait for the last, so several digits are made side by side.
template <std::size_t Count>
HWY_INLINE void make_digits(const draw_stream& stream, std::uint64_t group, std::size_t first, ars::block* digits) {
  // Older x86 processors have no AES instruction, and Highway's stand-in is too long to unroll.
#if HWY_TARGET == HWY_SCALAR || (HWY_ARCH_X86 && HWY_TARGET >= HWY_SSSE3)
  for (std::size_t k = 0; k < Count; ++k) digits[k] = ars::generate({group, first + k}, stream.keys[0]);
#else
  const hn::Repartition<std::uint8_t, block_tag> bytes;
  const auto key = [&](std::size_t round) HWY_ATTR { return hn::BitCast(bytes, part_of(stream.keys[round])); };
  // `first` is a multiple of a power of two that no k reaches, so exclusive-or adds them.
  const block_part counter = hn::InterleaveLower(hn::Set(block_tag{}, group), hn::Set(block_tag{}, first));
  const auto keyed = hn::Xor(hn::BitCast(bytes, counter), key(0));
  std::array<hn::Vec<decltype(bytes)>, Count> states{};  // Without braces, NEON's constructor cannot be inlined.
#pragma GCC unroll 12
  for (std::size_t k = 0; k < Count; ++k) states[k] = hn::Xor(keyed, hn::BitCast(bytes, part_of({0, k})));
#pragma GCC unroll 6
  for (std::size_t round = 1; round < ars::rounds; ++round) {
#pragma GCC unroll 12
    for (auto& state : states) state = hn::AESRound(state, key(round));
  }
#pragma GCC unroll 12
  for (std::size_t k = 0; k < Count; ++k)
    hn::StoreU(hn::BitCast(block_tag{}, hn::AESLastRound(states[k], key(ars::rounds))), block_tag{}, digits[k].data());
#endif
}

void draw_digits(const draw_stream& stream, std::uint64_t group, std::size_t first, ars::block* digits) {
  make_digits<digits_at_once>(stream, group, first, digits);
}

/// A threshold's binary digits from the highest, each for a whole group, and how many there are up to its last 1.
struct spelt_threshold {
  std::array<ars::block, most_digits> digits;
  std::size_t length;
};

spelt_threshold spelt(std::uint64_t threshold) {
  spelt_threshold result{{}, most_digits - static_cast<std::size_t>(std::countr_zero(threshold))};
  for (std::size_t k = 0; k < most_digits; ++k) result.digits[k].fill(threshold << k >> 63 != 0 ? ~0ULL : 0);
  return result;
}

/// Compares each group's draws with each threshold. It takes `Unasked` digits before it asks whether a group is
/// decided.
template <std::size_t Unasked>
void compare_groups(const draw_stream& stream, std::span<const std::uint64_t> groups,
                    std::span<const spelt_threshold> thresholds, std::span<std::uint64_t* const> below) {
  const block_tag tag;
  std::array<ars::block, most_digits> digits{};
  for (std::size_t number = 0; number < groups.size(); ++number) {
    make_digits<Unasked>(stream, groups[number], 0, digits.data());
    std::size_t known = Unasked;
    for (std::size_t which = 0; which < thresholds.size(); ++which) {
      for (std::size_t half = 0; half < 2; half += hn::Lanes(tag)) {
        block_part is_below = hn::Zero(tag);
        block_part is_undecided = hn::Not(is_below);
        const auto compare = [&](std::size_t digit) HWY_ATTR {
          const block_part limit = part_of(thresholds[which].digits[digit], half);
          const block_part differs = hn::Xor(limit, part_of(digits[digit], half));
          is_below = hn::OrAnd(is_below, is_undecided, hn::And(differs, limit));
          is_undecided = hn::AndNot(differs, is_undecided);
        };
#pragma GCC unroll 12
        for (std::size_t digit = 0; digit < Unasked; ++digit) compare(digit);
        for (std::size_t digit = Unasked;
             digit < thresholds[which].length && !hn::AllTrue(tag, hn::Eq(is_undecided, hn::Zero(tag)));) {
          if (digit == known) {
            make_digits<digits_at_once>(stream, groups[number], digit, &digits[digit]);
            known += digits_at_once;
          }
          for (std::size_t k = 0; k < digits_at_once; ++k) compare(digit++);
        }
        hn::StoreU(is_below, tag, below[which] + (2 * number) + half);
      }
    }
  }
}

void draw_below(const draw_stream& stream, std::span<const std::uint64_t> groups,
                std::span<const std::uint64_t> thresholds, std::span<std::uint64_t* const> below) {
  std::vector<spelt_threshold> wanted(thresholds.size());
  std::ranges::transform(thresholds, wanted.begin(), spelt);
  // Twelve digits decide nearly every group, so the processor seldom guesses wrongly whether more are needed.
  const bool are_short = std::ranges::all_of(wanted, [](const auto& one) { return one.length <= digits_at_once; });
  (are_short ? compare_groups<digits_at_once> : compare_groups<12>)(stream, groups, wanted, below);
}

}  // namespace
}  // namespace topolife::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topolife::detail {

HWY_EXPORT(draw_digits);
HWY_EXPORT(draw_below);

draw_stream draw_stream::of(std::uint64_t seed, std::int64_t generation, std::uint64_t number) {
  draw_stream stream{{ars::generate({static_cast<std::uint64_t>(generation), number}, {seed, 0})}};
  for (std::size_t round = 1; round < stream.keys.size(); ++round)
    stream.keys[round] = ars::next_key(stream.keys[round - 1]);
  return stream;
}

void draw_digits(const draw_stream& stream, std::uint64_t group, std::size_t first,
                 std::span<ars::block, digits_at_once> digits) {
  HWY_DYNAMIC_DISPATCH(draw_digits)(stream, group, first, digits.data());
}

void draw_below(const draw_stream& stream, std::span<const std::uint64_t> groups,
                std::span<const std::uint64_t> thresholds, std::span<std::uint64_t* const> below) {
  HWY_DYNAMIC_DISPATCH(draw_below)(stream, groups, thresholds, below);
}

}  // namespace topolife::detail
#endif
