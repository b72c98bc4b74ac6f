#include "bits/kernels.hpp"

#include <topolife/soup.hpp>

#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bits/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "bits/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace topolife::detail::HWY_NAMESPACE {
namespace {

std::size_t count_equal(std::span<const any_state> states, any_state state) {
  const hn::ScalableTag<any_state> bytes;
  std::size_t count = 0;
  std::size_t i = 0;
  for (; i + hn::Lanes(bytes) <= states.size(); i += hn::Lanes(bytes))
    count += hn::CountTrue(bytes, hn::Eq(hn::LoadU(bytes, states.data() + i), hn::Set(bytes, state)));
  for (; i < states.size(); ++i) count += states[i] == state ? 1U : 0U;
  return count;
}

std::int64_t count_occupied(std::span<const word* const> starts, const stretch& cells) {
  const std::size_t end = cells.first + cells.words;
  std::size_t i = cells.first;
  if (starts.size() == 1) {
    // The processor's own count of a word is as quick as anything that vectors can do.
    std::int64_t count = 0;
    HWY_UNROLL(4)
    for (; i < end; ++i) count += std::popcount(starts[0][i] & cells.lanes);
    return count;
  }
  bit_vector counts = hn::Zero(words_tag{});
  for (; i + vector_length() <= end; i += vector_length()) {
    bit_vector occupied = hn::Zero(words_tag{});
    for (const word* bits : starts) occupied = hn::Or(occupied, load(bits + i));
    counts = hn::Add(counts, hn::PopulationCount(hn::And(occupied, hn::Set(words_tag{}, cells.lanes))));
  }
  auto count = static_cast<std::int64_t>(hn::GetLane(hn::SumOfLanes(words_tag{}, counts)));
  for (; i < end; ++i) {
    word occupied = 0;
    for (const word* bits : starts) occupied |= bits[i];
    count += std::popcount(occupied & cells.lanes);
  }
  return count;
}

// The compiler vectorises the loops over one lane of consecutive words, for each target.

void deposit(const any_state* HWY_RESTRICT states, std::size_t k, const placement& place, word* HWY_RESTRICT bits) {
  const auto [first, stride, count] = place;
  if (stride == word_bits) {
    for (std::size_t i = 0; i < count; ++i) {
      bits[(first / word_bits) + i] ^= (word{states[i]} >> k & 1) << first % word_bits;
    }
    return;
  }
  for (std::size_t i = 0; i < count; ++i) {
    bits[(first + i) / word_bits] ^= (word{states[i]} >> k & 1) << (first + i) % word_bits;
  }
}

void extract(const word* HWY_RESTRICT bits, const placement& place, std::size_t k, any_state* HWY_RESTRICT states) {
  const auto [first, stride, count] = place;
  if (stride == word_bits) {
    for (std::size_t i = 0; i < count; ++i) {
      states[i] |= static_cast<any_state>((bits[(first / word_bits) + i] >> first % word_bits & 1) << k);
    }
    return;
  }
  for (std::size_t i = 0; i < count; ++i) {
    states[i] |= static_cast<any_state>((bits[(first + i) / word_bits] >> (first + i) % word_bits & 1) << k);
  }
}

using bytes_tag = hn::CappedTag<any_state, word_bits>;

void spread_runs(std::span<const bit_run> runs, std::size_t k, any_state* HWY_RESTRICT states) {
  const bytes_tag bytes;
  const auto digit = hn::Set(bytes, static_cast<any_state>(1U << k));
  for (const auto [slot, count, bits] : runs) {
    std::size_t i = 0;
    for (; i + hn::Lanes(bytes) <= count; i += hn::Lanes(bytes)) {
      const word rest = bits >> i;
      const auto set = hn::IfThenElseZero(hn::LoadMaskBits(bytes, reinterpret_cast<const std::uint8_t*>(&rest)), digit);
      hn::StoreU(k == 0 ? set : hn::Or(set, hn::LoadU(bytes, states + slot + i)), bytes, states + slot + i);
    }
    for (; i < count; ++i)
      states[slot + i] = static_cast<any_state>((k == 0 ? 0 : states[slot + i]) | (bits >> i & 1) << k);
  }
}

void gather_runs(const any_state* states, std::size_t k, std::span<bit_run> runs) {
  const bytes_tag bytes;
  const auto digit = hn::Set(bytes, static_cast<any_state>(1U << k));
  for (auto& [slot, count, bits] : runs) {
    std::size_t i = 0;
    for (bits = 0; i + hn::Lanes(bytes) <= count; i += hn::Lanes(bytes)) {
      word some = 0;
      hn::StoreMaskBits(bytes, hn::TestBit(hn::LoadU(bytes, states + slot + i), digit),
                        reinterpret_cast<std::uint8_t*>(&some));
      bits |= some << i;
    }
    for (; i < count; ++i) bits |= (word{states[slot + i]} >> k & 1) << i;
  }
}

/// In each square of twice this side along the diagonals, exchanges the two quarters that are off its own diagonal.
template <std::size_t Side>
HWY_INLINE void exchange_quarters(word* square) {
  constexpr word lower_halves = ~word{0} / ((word{1} << Side) + 1);
  const bit_vector lower = hn::Set(words_tag{}, lower_halves);
  if (Side >= vector_length()) {
    for (std::size_t first = 0; first < word_bits; first += 2 * Side) {
      for (word* upper = square + first; upper < square + first + Side; upper += vector_length()) {
        const bit_vector differences = hn::And(hn::Xor(hn::ShiftRight<Side>(load(upper)), load(upper + Side)), lower);
        put(hn::Xor(load(upper), hn::ShiftLeft<Side>(differences)), upper);
        put(hn::Xor(load(upper + Side), differences), upper + Side);
      }
    }
  } else {
    // Each word's partner is in the same vector.
    const bit_vector lanes = hn::Iota(words_tag{}, 0);
    const auto partners = hn::IndicesFromVec(words_tag{}, hn::Xor(lanes, hn::Set(words_tag{}, Side)));
    const auto is_second = hn::TestBit(lanes, hn::Set(words_tag{}, Side));
    const bit_vector kept = hn::IfThenElse(is_second, hn::Not(lower), lower);
    for (word* some = square; some < square + word_bits; some += vector_length()) {
      const bit_vector others = hn::TableLookupLanes(load(some), partners);
      put(choose(kept, load(some),
                 hn::IfThenElse(is_second, hn::ShiftRight<Side>(others), hn::ShiftLeft<Side>(others))),
          some);
    }
  }
  if constexpr (Side > 1) exchange_quarters<Side / 2>(square);
}

void transpose(word* square) { exchange_quarters<word_bits / 2>(square); }

/// Here for the processor's own instruction for counting bits.
void count_by_pieces(const word* bits, std::size_t first, std::size_t end, piece_lengths pieces, double* counts) {
  const auto add = [&](std::size_t count)
                       HWY_ATTR { *counts++ += static_cast<double>(static_cast<std::int64_t>(count)); };
  const auto count_one = [&](std::size_t length) HWY_ATTR {
    const std::size_t stop = first + std::min(length, end - first);
    std::size_t count = 0;
    for (; first + word_bits < stop; first += word_bits) count += hwy::PopCount(bits_from(bits, first));
    add(count + hwy::PopCount(bits_from(bits, first) << (word_bits - (stop - first))));
    first = stop;
  };
  count_one(pieces.first);
  // Several short pieces come from one word.
  const std::size_t in_a_word = (word_bits - 1) / pieces.others;
  for (; in_a_word > 1 && first + word_bits <= end; first += in_a_word * pieces.others) {
    word cells = bits_from(bits, first);
    for (std::size_t k = 0; k < in_a_word; ++k, cells >>= pieces.others)
      add(hwy::PopCount(cells & lowest_bits(pieces.others)));
  }
  while (first < end) count_one(pieces.others);
}

/// The compiler makes vectors of this loop.
template <std::size_t Rows>
HWY_INLINE void add_rows(std::span<const std::uint32_t* const>& rows, std::uint32_t sign,
                         std::uint32_t* HWY_RESTRICT totals, std::size_t count) {
  for (; rows.size() >= Rows; rows = rows.subspan(Rows)) {
    for (std::size_t x = 0; x < count; ++x) {
      std::uint32_t sum = 0;
      for (std::size_t row = 0; row < Rows; ++row) sum += rows[row][x];
      totals[x] += sign * sum;
    }
  }
}

void add_differences(std::span<const std::uint32_t* const> added, std::span<const std::uint32_t* const> taken,
                     std::span<std::uint32_t> totals) {
  std::ranges::fill(totals, 0);
  for (auto [rows, sign] : {std::pair{added, 1U}, {taken, -1U}}) {
    add_rows<8>(rows, sign, totals.data(), totals.size());
    add_rows<4>(rows, sign, totals.data(), totals.size());
    add_rows<1>(rows, sign, totals.data(), totals.size());
  }
}

void merge_lanes(std::span<word> to, const word* from, int rotation, word written, word kept) {
  const int left = rotation & 63;
  const int right = -rotation & 63;
  std::size_t i = 0;
  for (; i + vector_length() <= to.size(); i += vector_length()) {
    const bit_vector rotated =
        hn::Or(hn::ShiftLeftSame(load(from + i), left), hn::ShiftRightSame(load(from + i), right));
    put(hn::OrAnd(hn::AndNot(hn::Set(words_tag{}, written), load(&to[i])), rotated, hn::Set(words_tag{}, kept)),
        &to[i]);
  }
  for (; i < to.size(); ++i) to[i] = (to[i] & ~written) | (std::rotl(from[i], rotation) & kept);
}

/// Each word is keyed by its place, and its two halves are multiplied together.
std::uint64_t hash_words(const word* bits, const word* mask, std::size_t words) {
  std::uint64_t sum = 0;
  std::uint64_t key = 0;
  for (std::size_t i = 0; i < words; ++i) {
    const word keyed = (bits[i] & mask[i]) ^ (key += golden_ratio);
    sum += (keyed & 0xffffffff) * (keyed >> 32);
  }
  return sum;
}

void fill_soup(std::uint64_t hash, std::uint64_t threshold, std::span<any_state> row) {
  for (any_state& state : row) {
    state = is_below(hash, threshold) ? 1 : 0;
    hash += golden_ratio;
  }
}

void gather_vectors(const word* from, std::span<const std::uint32_t> starts, word* to) {
  for (const std::uint32_t start : starts) {
    for (std::size_t k = 0; k < vector_words; k += vector_length()) put(load(from + start + k), to + k);
    to += vector_words;
  }
}

void note_differences(const word* left, const word* right, std::size_t vectors, word* lanes) {
  for (std::size_t k = 0; k < vector_words; k += vector_length()) {
    bit_vector found = load(lanes + k);
    for (std::size_t i = k; i < vectors * vector_words; i += vector_words)
      found = hn::Or(found, hn::Xor(load(left + i), load(right + i)));
    put(found, lanes + k);
  }
}

std::int64_t own_target() { return HWY_TARGET; }

}  // namespace
}  // namespace topolife::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topolife::detail {

HWY_EXPORT(count_equal);
HWY_EXPORT(count_occupied);
HWY_EXPORT(deposit);
HWY_EXPORT(extract);
HWY_EXPORT(spread_runs);
HWY_EXPORT(gather_runs);
HWY_EXPORT(transpose);
HWY_EXPORT(count_by_pieces);
HWY_EXPORT(add_differences);
HWY_EXPORT(merge_lanes);
HWY_EXPORT(fill_soup);
HWY_EXPORT(hash_words);
HWY_EXPORT(own_target);
HWY_EXPORT(gather_vectors);
HWY_EXPORT(note_differences);

void gather_vectors(const word* from, std::span<const std::uint32_t> starts, word* to) {
  HWY_DYNAMIC_DISPATCH(gather_vectors)(from, starts, to);
}

void note_differences(const word* left, const word* right, std::size_t vectors, std::array<word, vector_words>& lanes) {
  HWY_DYNAMIC_DISPATCH(note_differences)(left, right, vectors, lanes.data());
}

std::uint64_t hash_words(const word* bits, const word* mask, std::size_t words) {
  return HWY_DYNAMIC_DISPATCH(hash_words)(bits, mask, words);
}

void add_differences(std::span<const std::uint32_t* const> added, std::span<const std::uint32_t* const> taken,
                     std::span<std::uint32_t> totals) {
  HWY_DYNAMIC_DISPATCH(add_differences)(added, taken, totals);
}

void count_by_pieces(const word* bits, std::size_t first, std::size_t end, piece_lengths pieces, double* counts) {
  HWY_DYNAMIC_DISPATCH(count_by_pieces)(bits, first, end, pieces, counts);
}

void transpose(std::array<word, word_bits>& square) { HWY_DYNAMIC_DISPATCH(transpose)(square.data()); }

void spread_runs(std::span<const bit_run> runs, std::size_t k, any_state* states) {
  HWY_DYNAMIC_DISPATCH(spread_runs)(runs, k, states);
}

void gather_runs(const any_state* states, std::size_t k, std::span<bit_run> runs) {
  HWY_DYNAMIC_DISPATCH(gather_runs)(states, k, runs);
}

std::int64_t dispatched_target() { return HWY_DYNAMIC_DISPATCH(own_target)(); }

void merge_lanes(std::span<word> to, const word* from, int rotation, word written, word kept) {
  HWY_DYNAMIC_DISPATCH(merge_lanes)(to, from, rotation, written, kept);
}

std::int64_t count_occupied(std::span<const word* const> starts, const stretch& cells) {
  return HWY_DYNAMIC_DISPATCH(count_occupied)(starts, cells);
}

std::size_t count_equal(std::span<const any_state> states, any_state state) {
  return HWY_DYNAMIC_DISPATCH(count_equal)(states, state);
}

void deposit(const any_state* states, std::size_t k, const placement& place, word* bits) {
  HWY_DYNAMIC_DISPATCH(deposit)(states, k, place, bits);
}

void extract(const word* bits, const placement& place, std::size_t k, any_state* states) {
  HWY_DYNAMIC_DISPATCH(extract)(bits, place, k, states);
}

void fill_soup(std::uint64_t hash, std::uint64_t threshold, std::span<any_state> row) {
  HWY_DYNAMIC_DISPATCH(fill_soup)(hash, threshold, row);
}

}  // namespace topolife::detail
#endif
