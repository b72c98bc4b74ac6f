// Each lane of a vector runs the generator for one group, with a 32-bit value in the low half of each word.

#include "bits/chance.hpp"

#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bits/chance.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "bits/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace topolife::detail::HWY_NAMESPACE {
namespace {

/// A round must wait for the last, so this many digits are made side by side.
constexpr std::size_t digits_at_once = 3;

/// For each digit, the first word of each group and then the second.
using group_digits = std::array<std::array<std::array<word, vector_words>, 2>, word_bits + digits_at_once>;

HWY_INLINE bit_vector all_lanes(word value) { return hn::Set(words_tag{}, value); }

HWY_INLINE bit_vector times_low_half(bit_vector values, std::uint32_t multiplier) {
#if HWY_TARGET == HWY_SCALAR
  return all_lanes(word{philox::low_half(hn::GetLane(values))} * multiplier);
#else
  const hn::Repartition<std::uint32_t, words_tag> halves;
  return hn::MulEven(hn::BitCast(halves, values), hn::Set(halves, multiplier));
#endif
}

HWY_INLINE bit_vector joined_halves(bit_vector low_half, bit_vector high_half) {
  return hn::OrAnd(hn::ShiftLeft<32>(high_half), low_half, all_lanes(0xffffffff));
}

HWY_INLINE void philox_round(bit_vector& a, bit_vector& b, bit_vector& c, bit_vector& d, const philox::key& secret) {
  const bit_vector first = times_low_half(a, philox::multipliers[0]);
  const bit_vector second = times_low_half(c, philox::multipliers[1]);
  a = parity(hn::ShiftRight<32>(second), b, all_lanes(secret[0]));
  c = parity(hn::ShiftRight<32>(first), d, all_lanes(secret[1]));
  b = second;
  d = first;
}

void make_digits(const draw_stream& stream, bit_vector groups, std::size_t first, group_digits& digits) {
  std::array<std::array<bit_vector, 4>, digits_at_once> blocks;
  for (std::size_t k = 0; k < digits_at_once; ++k)
    blocks[k] = {groups, hn::ShiftRight<32>(groups), all_lanes(first + k), all_lanes(stream.salt)};
  philox::key secret = stream.secret;
#pragma GCC unroll 10
  for (int round = 0; round < philox::rounds; ++round) {
#pragma GCC unroll 3
    for (auto& [a, b, c, d] : blocks) philox_round(a, b, c, d, secret);
    secret = {secret[0] + philox::key_steps[0], secret[1] + philox::key_steps[1]};
  }
  for (std::size_t k = 0; k < digits_at_once; ++k) {
    put(joined_halves(blocks[k][0], blocks[k][1]), digits[first + k][0].data());
    put(joined_halves(blocks[k][2], blocks[k][3]), digits[first + k][1].data());
  }
}

void draw_below(const draw_stream& stream, std::span<const std::uint64_t> groups,
                std::span<const std::uint64_t> thresholds, std::span<word* const> below) {
  group_digits digits;
  for (std::size_t first = 0; first < groups.size(); first += vector_length()) {
    std::size_t known = 0;
    for (std::size_t which = 0; which < thresholds.size(); ++which) {
      std::array<bit_vector, 2> is_below{all_lanes(0), all_lanes(0)};
      std::array<bit_vector, 2> is_undecided{all_lanes(~word{0}), all_lanes(~word{0})};
      const auto has_undecided = [&]() HWY_ATTR {
        return !hn::AllTrue(words_tag{}, hn::Eq(hn::Or(is_undecided[0], is_undecided[1]), all_lanes(0)));
      };
      for (word rest = thresholds[which], digit = 0; rest != 0 && has_undecided();) {
        if (digit == known)
          make_digits(stream, load(&groups[first]), std::exchange(known, known + digits_at_once), digits);
        for (const word end = digit + digits_at_once; digit < end; ++digit, rest <<= 1) {
          const bit_vector wanted = all_lanes(rest >> 63 != 0 ? ~word{0} : 0);
          for (std::size_t half = 0; half < 2; ++half) {
            const bit_vector is_decided =
                hn::And(is_undecided[half], hn::Xor(wanted, load(digits[digit][half].data())));
            is_below[half] = hn::OrAnd(is_below[half], is_decided, wanted);
            is_undecided[half] = hn::Xor(is_undecided[half], is_decided);
          }
        }
      }
      hn::StoreInterleaved2(is_below[0], is_below[1], words_tag{}, below[which] + (2 * first));
    }
  }
}

}  // namespace
}  // namespace topolife::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topolife::detail {

HWY_EXPORT(draw_below);

void draw_below(const draw_stream& stream, std::span<const std::uint64_t> groups,
                std::span<const std::uint64_t> thresholds, std::span<word* const> below) {
  HWY_DYNAMIC_DISPATCH(draw_below)(stream, groups, thresholds, below);
}

}  // namespace topolife::detail
#endif
