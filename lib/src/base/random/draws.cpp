#include "base/random/draws.hpp"

#include <algorithm>
#include <bit>
#include <utility>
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

void draw_bytes(const draw_stream& stream, std::span<const std::uint64_t> groups, std::size_t first,
                std::uint8_t* bytes) {
  constexpr std::size_t digits_a_byte = 8;
  const hn::CappedTag<std::uint8_t, 64> tag;
  std::array<ars::block, digits_a_byte + 1> digits{};  // Loading a mask may read a few bytes more than it needs.
  for (const std::uint64_t group : groups) {
    make_digits<digits_a_byte>(stream, group, first, digits.data());
    for (std::size_t cell = 0; cell < cells_a_group; cell += hn::Lanes(tag), bytes += hn::Lanes(tag)) {
      auto value = hn::Zero(tag);
      for (std::size_t digit = 0; digit < digits_a_byte; ++digit) {
        const std::uint8_t* const bits = reinterpret_cast<const std::uint8_t*>(digits[digit].data()) + (cell / 8);
#if HWY_TARGET == HWY_SCALAR
        const auto is_set = hn::TestBit(hn::Set(tag, *bits), hn::Set(tag, static_cast<std::uint8_t>(1U << cell % 8)));
#else
        const auto is_set = hn::LoadMaskBits(tag, bits);
#endif
        value = hn::Sub(hn::Add(value, value), hn::VecFromMask(tag, is_set));
      }
      hn::StoreU(value, tag, bytes);
    }
  }
}

void compare_bytes(std::span<const std::uint8_t> bytes, std::uint8_t limit, std::uint64_t* below, std::uint64_t* tied) {
  const hn::CappedTag<std::uint8_t, 64> tag;
  const auto bits_of = [tag](auto mask) HWY_ATTR {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(tag, mask, reinterpret_cast<std::uint8_t*>(&bits));
    return bits;
  };
  for (std::size_t word = 0; word < bytes.size() / 64; ++word) {
    below[word] = tied[word] = 0;
    for (std::size_t bit = 0; bit < 64; bit += hn::Lanes(tag)) {
      const auto values = hn::LoadU(tag, &bytes[(word * 64) + bit]);
      below[word] |= bits_of(hn::Lt(values, hn::Set(tag, limit))) << bit;
      tied[word] |= bits_of(hn::Eq(values, hn::Set(tag, limit))) << bit;
    }
  }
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
HWY_EXPORT(draw_bytes);
HWY_EXPORT(compare_bytes);
HWY_EXPORT(draw_below);

/// The first key is `ars::generate({generation, number}, {seed, 0})`, which is a digit too, and so is made as they are.
draw_stream draw_stream::of(std::uint64_t seed, std::int64_t generation, std::uint64_t number) {
  const auto from_key = [](const ars::block& key) {
    draw_stream stream{{key}};
    for (std::size_t round = 1; round < stream.keys.size(); ++round)
      stream.keys[round] = ars::next_key(stream.keys[round - 1]);
    return stream;
  };
  std::array<ars::block, digits_at_once> keys;
  draw_digits(from_key({seed, 0}), static_cast<std::uint64_t>(generation), number - (number % digits_at_once), keys);
  return from_key(keys[number % digits_at_once]);
}

void draw_digits(const draw_stream& stream, std::uint64_t group, std::size_t first,
                 std::span<ars::block, digits_at_once> digits) {
  HWY_DYNAMIC_DISPATCH(draw_digits)(stream, group, first, digits.data());
}

void draw_bytes(const draw_stream& stream, std::span<const std::uint64_t> groups, std::size_t first,
                std::uint8_t* bytes) {
  HWY_DYNAMIC_DISPATCH(draw_bytes)(stream, groups, first, bytes);
}

void compare_bytes(std::span<const std::uint8_t> bytes, std::uint8_t limit, std::uint64_t* below, std::uint64_t* tied) {
  HWY_DYNAMIC_DISPATCH(compare_bytes)(bytes, limit, below, tied);
}

bool lazy_digits::is_below(const draw_stream& stream, std::uint64_t group, std::size_t bit, std::uint64_t threshold,
                           std::size_t alike) {
  if (std::exchange(group_, group) != group) known_ = 0;
  threshold <<= alike;
  for (std::size_t digit = alike; threshold != 0; ++digit, threshold <<= 1) {
    if (digit % digits_at_once == 0 && (known_ >> digit & 1) == 0) {
      draw_digits(stream, group, digit, std::span(digits_).subspan(digit).first<digits_at_once>());
      known_ |= std::uint64_t{1} << digit;
    }
    if ((digits_[digit][bit / 64] >> bit % 64 & 1) != threshold >> 63) return threshold >> 63 != 0;
  }
  return false;
}

void draw_below(const draw_stream& stream, std::span<const std::uint64_t> groups,
                std::span<const std::uint64_t> thresholds, std::span<std::uint64_t* const> below) {
  HWY_DYNAMIC_DISPATCH(draw_below)(stream, groups, thresholds, below);
}

}  // namespace topolife::detail
#endif
