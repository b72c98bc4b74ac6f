#include "bit_pieces.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bit_pieces.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "bits/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace topolife::detail::HWY_NAMESPACE {
namespace {

/// It reads whole vectors, for which a plane's margin leaves room.
HWY_INLINE word read_lane(const word* words, word lane, std::size_t count) {
  word cells = 0;
  for (std::size_t i = 0; i < count; i += vector_length()) {
    std::array<std::uint8_t, sizeof(word)> mask;
    hn::StoreMaskBits(words_tag{}, hn::TestBit(load(words + i), hn::Set(words_tag{}, lane)), mask.data());
    cells |= word{mask[0]} << i;
  }
  return cells;
}

HWY_INLINE void write_lane(word* words, word lane, std::size_t count, word cells) {
  const bit_vector own = hn::Set(words_tag{}, lane);
  std::size_t i = 0;
  for (; i + vector_length() <= count; i += vector_length()) {
    const word rest = cells >> i;
    const auto is_set = hn::LoadMaskBits(words_tag{}, reinterpret_cast<const std::uint8_t*>(&rest));
    put(hn::Or(hn::AndNot(own, load(words + i)), hn::IfThenElseZero(is_set, own)), words + i);
  }
  for (; i < count; ++i) words[i] = (words[i] & ~lane) | ((cells >> i & 1) * lane);
}

void pack_pieces(std::span<const bit_piece> pieces, const word* bits, word* message) {
  for (const auto [first, in_message, count, is_lane] : pieces) {
    const word cells =
        is_lane ? read_lane(bits + (first / word_bits), word{1} << first % word_bits, count) : bits_from(bits, first);
    or_bits(message, in_message, cells & lowest_bits(count));
  }
}

void unpack_pieces(std::span<const bit_piece> pieces, const word* message, word* bits) {
  for (const auto [first, in_message, count, is_lane] : pieces) {
    word* const words = bits + (first / word_bits);
    const word cells = bits_from(message, in_message);
    if (is_lane) {
      write_lane(words, word{1} << first % word_bits, count, cells);
    } else {
      const word changes = (cells ^ bits_from(bits, first)) & lowest_bits(count);
      words[0] ^= changes << first % word_bits;
      words[1] ^= changes >> 1 >> (word_bits - 1 - (first % word_bits));
    }
  }
}

}  // namespace
}  // namespace topolife::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topolife::detail {

HWY_EXPORT(pack_pieces);
HWY_EXPORT(unpack_pieces);

void pack_pieces(std::span<const bit_piece> pieces, const word* bits, word* message) {
  HWY_DYNAMIC_DISPATCH(pack_pieces)(pieces, bits, message);
}

void unpack_pieces(std::span<const bit_piece> pieces, const word* message, word* bits) {
  HWY_DYNAMIC_DISPATCH(unpack_pieces)(pieces, message, bits);
}

}  // namespace topolife::detail
#endif
