#pragma once

#include <topolife/memory.hpp>
#include <topolife/state.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace topolife::detail {

using word = std::uint64_t;

inline constexpr std::size_t word_bits = 64;

/// The words in the widest vector that the kernels use. Planes start on this boundary and are a multiple of it long.
inline constexpr std::size_t vector_words = 8;

/// The words from `first` to just before `end`.
struct word_range {
  std::size_t first;
  std::size_t end;
};

/// Zeroed words that start on a vector boundary, and count against the budget.
class word_block {
 public:
  word_block() = default;
  explicit word_block(std::size_t words);

  word* data() const { return start_.get(); }
  std::size_t words() const { return start_ ? start_.get_deleter().words : 0; }

  /// Adds zeros at the end. A large block is remapped, which neither copies it nor holds two.
  void lengthen(std::size_t longer);

 private:
  struct releaser {
    std::size_t words;
    void* allocated;  // Null if the pages were mapped.
    void operator()(word* start) const;
  };

  reservation memory_;
  std::unique_ptr<word, releaser> start_;
};

/// An array of words, with a margin on each side that may be read but means nothing.
class plane {
 public:
  static plane zeroed(std::size_t words, std::size_t margin);

  /// Holds any bits. Large planes are recycled, so a run of single steps does not fault in fresh memory for each.
  static plane to_overwrite(std::size_t words, std::size_t margin);

  plane clone() const;

  plane(plane&&) noexcept = default;
  plane& operator=(plane&&) noexcept = default;
  ~plane();

  word* data() { return block_.data() + start_; }
  const word* data() const { return block_.data() + start_; }

 private:
  plane(std::size_t words, std::size_t margin);

  std::size_t words_;
  std::size_t margin_;
  std::size_t start_;
  word_block block_;
};

/// Plane `k` holds bit `k` of each state.
using planes = std::vector<plane>;

/// Where each of some planes starts.
using plane_list = std::span<const word* const>;

std::vector<const word*> list_of(const planes& bits);

/// A plane of zeros, and one of ones.
planes uniform_planes(std::size_t words);

planes clone_of(const planes& bits);

/// How many binary digits a number has.
constexpr std::size_t digits_in(std::size_t number) {
  return word_bits - static_cast<unsigned>(std::countl_zero(word{number}));
}

constexpr std::size_t planes_for(int states) { return digits_in(static_cast<std::size_t>(states - 1)); }

/// A word of plane `k`, where every cell is in this state.
constexpr word fill_of(any_state state, std::size_t k) { return (state >> k & 1) != 0 ? ~word{0} : 0; }

inline any_state state_at_bit(const planes& bits, std::size_t bit) {
  word state = 0;
  for (std::size_t k = 0; k < bits.size(); ++k) state |= (bits[k].data()[bit / word_bits] >> bit % word_bits & 1) << k;
  return static_cast<any_state>(state);
}

inline void set_state_at_bit(planes& bits, std::size_t bit, any_state state) {
  for (std::size_t k = 0; k < bits.size(); ++k) {
    word& target = bits[k].data()[bit / word_bits];
    target = (target & ~(word{1} << bit % word_bits)) | (word{state} >> k & 1) << bit % word_bits;
  }
}

/// A word with its lowest `count` bits set, which may be all of them but not none.
constexpr word lowest_bits(std::size_t count) { return ~word{0} >> (word_bits - count); }

/// The 64 bits from `first` on. It may read the word after the last that holds any.
inline word bits_from(const word* words, std::size_t first) {
  words += first / word_bits;
  return words[0] >> first % word_bits | words[1] << 1 << (word_bits - 1 - (first % word_bits));
}

/// Ors in 64 bits from `first` on. It may touch the word after, too.
inline void or_bits(word* words, std::size_t first, word bits) {
  words += first / word_bits;
  words[0] |= bits << first % word_bits;
  words[1] |= bits >> 1 >> (word_bits - 1 - (first % word_bits));
}

/// Ors `count` bits of `from`, starting at `first`, into `to` from `place` on. It may read the word after the last.
inline void copy_bits(const word* from, std::size_t first, word* to, std::size_t place, std::size_t count) {
  // The first piece brings `place` to the start of a word, so that the rest are whole words.
  for (std::size_t some = word_bits - (place % word_bits); count > 0;
       first += some, place += some, count -= some, some = word_bits) {
    some = std::min(some, count);
    to[place / word_bits] |= (bits_from(from, first) & lowest_bits(some)) << place % word_bits;
  }
}

/// Sets `count` bits, starting at `first`; or clears them, if `fill` is 0.
void set_bits(word* words, std::size_t first, std::size_t count, word fill = ~word{0});

}  // namespace topolife::detail
