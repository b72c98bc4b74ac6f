// Counts over packed adjacency: bits become bytes, shuffles add them up, and the sums become bit planes again.
#include "graph/packed_adjacency.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "graph/gather_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topolife::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using byte = std::uint8_t;
constexpr std::size_t block = packed_adjacency::block;

#if HWY_TARGET == HWY_SCALAR

void bits_to_bytes(const word* bits, std::size_t cells, byte* bytes) {
  for (std::size_t i = 0; i < cells; ++i) bytes[i] = bits[i / word_bits] >> i % word_bits & 1;
}

void bytes_to_bits(const byte* bytes, std::size_t cells, std::size_t digit, word* bits) {
  std::fill_n(bits, cells / word_bits, 0);
  for (std::size_t i = 0; i < cells; ++i) bits[i / word_bits] |= (word{bytes[i]} >> digit & 1) << i % word_bits;
}

void add_windows(const packed_adjacency& links, std::size_t first, std::size_t end, const byte* alive, byte* sums) {
  std::fill_n(sums, block, 0);
  for (std::size_t window = first; window < end; ++window) {
    for (std::size_t cell = 0; cell < block; ++cell) {
      const byte pick = links.picks[window][cell];
      if (pick != packed_adjacency::none) sums[cell] += alive[links.window_starts[window] + pick];
    }
  }
}

#else

using wide_tag = hn::CappedTag<byte, word_bits>;

void bits_to_bytes(const word* bits, std::size_t cells, byte* bytes) {
  const wide_tag wide;
  for (std::size_t i = 0; i < cells; i += hn::Lanes(wide)) {
    const auto is_set = hn::LoadMaskBits(wide, reinterpret_cast<const byte*>(bits) + (i / 8));
    hn::StoreU(hn::IfThenElseZero(is_set, hn::Set(wide, 1)), wide, bytes + i);
  }
}

void bytes_to_bits(const byte* bytes, std::size_t cells, std::size_t digit, word* bits) {
  const wide_tag wide;
  const auto bit = hn::Set(wide, static_cast<byte>(1U << digit));
  for (std::size_t i = 0; i < cells; i += hn::Lanes(wide)) {
    hn::StoreMaskBits(wide, hn::TestBit(hn::LoadU(wide, bytes + i), bit), reinterpret_cast<byte*>(bits) + (i / 8));
  }
}

HWY_INLINE void add_windows(const packed_adjacency& links, std::size_t first, std::size_t end, const byte* alive,
                            byte* sums) {
  const hn::Full128<byte> narrow;
  auto sum = hn::Zero(narrow);
  for (std::size_t window = first; window < end; ++window) {
    const auto cells = hn::LoadU(narrow, alive + links.window_starts[window]);
    sum = hn::Add(sum, hn::TableLookupBytesOr0(cells, hn::LoadU(narrow, links.picks[window].data())));
  }
  hn::StoreU(sum, narrow, sums);
}

#endif

void count_gathered(const packed_adjacency& links, const word* counted, std::span<plane> digits) {
  plane workspace = plane::to_overwrite(2 * links.cells / sizeof(word), vector_words);
  byte* const alive = reinterpret_cast<byte*>(workspace.data());
  byte* const sums = alive + links.cells;

  bits_to_bytes(counted, links.cells, alive);
  std::size_t window = 0;
  for (std::size_t index = 0; index < links.windows_of_block.size(); ++index) {
    add_windows(links, window, window + links.windows_of_block[index], alive, sums + (index * block));
    window += links.windows_of_block[index];
  }
  for (const auto [cell, neighbour] : links.strays) sums[cell] += alive[neighbour];
  for (std::size_t digit = 0; digit < digits.size(); ++digit)
    bytes_to_bits(sums, links.cells, digit, digits[digit].data());
}

}  // namespace
}  // namespace topolife::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topolife::detail {

HWY_EXPORT(count_gathered);

void packed_adjacency::count(const word* counted, std::span<plane> digits) const {
  HWY_DYNAMIC_DISPATCH(count_gathered)(*this, counted, digits);
}

}  // namespace topolife::detail
#endif
