#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <span>

// Some planes spell a number at each cell, a binary digit to a plane. These sort cells by that number without looking
// at any one cell: the set is split by the highest digit, each half that is not empty by the next, and so on.
namespace topolife::detail {

template <std::unsigned_integral Word>
struct digit_planes {
  /// From the lowest digit.
  std::span<const Word* const> digits;
  std::size_t words;
  /// The bits that are cells; null if all are.
  const Word* cells = nullptr;
};

/// Sets of cells are taken so many words at a time, which keeps them all in the first-level cache.
inline constexpr std::size_t partition_chunk = 128;

/// Writes the cells of `set` at which `digit`, exclusive-ored with `inversion`, is 1. False if there are none.
template <std::unsigned_integral Word>
bool narrow(std::span<const Word> set, const Word* digit, Word inversion, Word* __restrict narrowed) {
  Word any = 0;
  for (std::size_t i = 0; i < set.size(); ++i) any |= narrowed[i] = set[i] & (digit[i] ^ inversion);
  return any != 0;
}

/// Visits the cells of each chunk, with the place of its first word.
template <std::unsigned_integral Word, std::invocable<std::size_t, std::span<const Word>> Visitor>
void for_each_chunk(const digit_planes<Word>& numbers, const Visitor& visit) {
  static constexpr auto all = [] {
    std::array<Word, partition_chunk> ones{};
    ones.fill(~Word{0});
    return ones;
  }();
  for (std::size_t first = 0; first < numbers.words; first += partition_chunk) {
    const Word* const cells = numbers.cells != nullptr ? numbers.cells + first : all.data();
    visit(first, std::span(cells, std::min(partition_chunk, numbers.words - first)));
  }
}

/// Takes a number, the place of a word, and the cells from there on that have the number.
template <class F, class Word>
concept partition_visitor = std::invocable<const F&, std::size_t, std::size_t, std::span<const Word>>;

template <std::unsigned_integral Word, partition_visitor<Word> Visitor>
void split_by(std::span<const Word* const> digits, std::size_t number, std::size_t first, std::span<const Word> set,
              const Visitor& visit) {
  if (digits.empty()) return visit(number, first, set);
  std::array<Word, partition_chunk> half;
  for (const std::size_t digit : {0U, 1U}) {
    if (!narrow(set, digits.back() + first, digit != 0 ? Word{0} : ~Word{0}, half.data())) continue;
    split_by(digits.first(digits.size() - 1), (2 * number) + digit, first,
             std::span<const Word>(half).first(set.size()), visit);
  }
}

/// Visits only the numbers that occur, each once for every chunk that has it. There must be at least one digit.
template <std::unsigned_integral Word, partition_visitor<Word> Visitor>
void partition(const digit_planes<Word>& numbers, const Visitor& visit) {
  for_each_chunk(numbers,
                 [&](std::size_t first, std::span<const Word> set) { split_by(numbers.digits, 0, first, set, visit); });
}

/// The highest of the numbers, once each is exclusive-ored with `inversion`.
template <std::unsigned_integral Word>
std::size_t highest_number(const digit_planes<Word>& numbers, std::size_t inversion = 0) {
  std::size_t highest = 0;
  std::array<std::array<Word, partition_chunk>, 2> narrowed;
  for_each_chunk(numbers, [&](std::size_t first, std::span<const Word> set) {
    std::size_t number = inversion >> numbers.digits.size() << numbers.digits.size();
    for (std::size_t k = numbers.digits.size(); k-- > 0;) {
      Word* const spare = narrowed[set.data() == narrowed[0].data() ? 1 : 0].data();
      if (!narrow(set, numbers.digits[k] + first, (inversion >> k & 1) != 0 ? ~Word{0} : Word{0}, spare)) continue;
      number |= std::size_t{1} << k;
      set = {spare, set.size()};
    }
    highest = std::max(highest, number);
  });
  return highest;
}

}  // namespace topolife::detail
