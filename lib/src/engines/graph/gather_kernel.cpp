// Counts over packed adjacency: bits become bytes, shuffles add them up, and the sums become bit planes again.
#include "base/threads/parallel.hpp"
#include "engines/graph/packed_adjacency.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/graph/gather_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topolife::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using byte = std::uint8_t;
using window_list = std::span<const packed_adjacency::window>;

#if HWY_TARGET == HWY_SCALAR

void bits_to_bytes(const word* bits, std::size_t cells, byte* bytes) {
  for (std::size_t i = 0; i < cells; ++i) bytes[i] = bits[i / word_bits] >> i % word_bits & 1;
}

void bytes_to_bits(const byte* bytes, std::size_t cells, std::size_t digit, word* bits) {
  std::fill_n(bits, cells / word_bits, 0);
  for (std::size_t i = 0; i < cells; ++i) bits[i / word_bits] |= (word{bytes[i]} >> digit & 1) << i % word_bits;
}

void add_windows(window_list windows, const byte* alive, byte* sums) {
  for (const auto& [picks, start, first_cell] : windows) {
    for (std::size_t cell = 0; cell < picks.size(); ++cell) {
      if (picks[cell] != packed_adjacency::none) sums[first_cell + cell] += alive[start + picks[cell]];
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

/// Blocks have uneven numbers of windows, so a branch at the end of each would often be guessed wrong. The sums are
/// kept in memory instead.
void add_windows(window_list windows, const byte* alive, byte* sums) {
  const hn::Full128<byte> narrow;
  for (const auto& [picks, start, first_cell] : windows) {
    byte* const sum = sums + first_cell;
    const auto brought = hn::TableLookupBytesOr0(hn::LoadU(narrow, alive + start), hn::LoadU(narrow, picks.data()));
    hn::StoreU(hn::Add(hn::LoadU(narrow, sum), brought), narrow, sum);
  }
}

#endif

}  // namespace
}  // namespace topolife::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topolife::detail {

HWY_EXPORT(bits_to_bytes);
HWY_EXPORT(bytes_to_bits);
HWY_EXPORT(add_windows);

void packed_adjacency::count(const word* counted, std::span<plane> digits, unsigned threads) const {
  plane workspace = plane::to_overwrite(2 * cells / sizeof(word), vector_words);
  auto* const alive = reinterpret_cast<std::uint8_t*>(workspace.data());
  auto* const sums = alive + cells;

  // Both rounds are shared out alike, so most of what a thread reads in the second it wrote in the first.
  constexpr std::size_t words_a_window = 4;
  const std::size_t length = cells / word_bits;
  const std::size_t words_each = words_a_window * windows.size() / length;
  share_out(length, words_each, threads, [&](std::size_t first, std::size_t end) {
    HWY_DYNAMIC_DISPATCH(bits_to_bytes)(counted + first, (end - first) * word_bits, alive + (first * word_bits));
  });
  share_out(length, words_each, threads, [&](std::size_t first, std::size_t end) {
    const auto in_share = [&](const auto& list, const auto& cell_of_item) {
      const auto from = [&](std::size_t index) {
        return std::ranges::lower_bound(list, index * word_bits, {}, cell_of_item);
      };
      return std::span(from(first), from(end));
    };
    std::fill(sums + (first * word_bits), sums + (end * word_bits), 0);
    HWY_DYNAMIC_DISPATCH(add_windows)(in_share(windows, &window::first_cell), alive, sums);
    for (const auto [cell, neighbour] : in_share(strays, &stray::cell)) sums[cell] += alive[neighbour];
    for (std::size_t digit = 0; digit < digits.size(); ++digit) {
      HWY_DYNAMIC_DISPATCH(bytes_to_bits)(sums + (first * word_bits), (end - first) * word_bits, digit,
                                          digits[digit].data() + first);
    }
  });
}

}  // namespace topolife::detail
#endif
