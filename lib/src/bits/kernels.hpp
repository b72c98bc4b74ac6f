#pragma once

#include "bits/plane.hpp"

#include <array>
#include <cstdint>
#include <span>

// Loops over planes, each dispatched to the best instruction set of the processor.
namespace topolife::detail {

/// The bits of `count` consecutive cells: the first is `bit`, and each is `stride` (1 or 64) after the one before.
struct placement {
  std::size_t bit;
  std::size_t stride;
  std::size_t count;
};

/// Consecutive words, in each of which the bits of `lanes` are cells.
struct stretch {
  std::size_t first;
  std::size_t words;
  word lanes;
};

/// Up to 64 consecutive slots, from the lowest bit. On a lattice they are in one row.
struct bit_run {
  std::size_t slot;
  std::size_t count;
  word bits;
};

/// Puts each bit of the runs into bit `k` of its slot's state. Where `k` is 0, it clears the other bits.
void spread_runs(std::span<const bit_run> runs, std::size_t k, any_state* states);

/// The reverse.
void gather_runs(const any_state* states, std::size_t k, std::span<bit_run> runs);

/// The Highway target that kernels now run on.
std::int64_t dispatched_target();

/// How many cells of a stretch have a bit set in any of the planes that begin at `starts`.
std::int64_t count_occupied(std::span<const word* const> starts, const stretch& cells);

/// How many of the bytes are `state`.
std::size_t count_equal(std::span<const any_state> states, any_state state);

/// Exclusive-ors bit `k` of each state into its place in a plane.
void deposit(const any_state* states, std::size_t k, const placement& place, word* bits);

/// Ors each bit of a placement into bit `k` of its state.
void extract(const word* bits, const placement& place, std::size_t k, any_state* states);

/// Bit i of word j becomes bit j of word i.
void transpose(std::array<word, word_bits>& square);

/// Replaces the lanes of `written` in each word of `to` by those of `kept` in a word of `from`, rotated left.
void merge_lanes(std::span<word> to, const word* from, int rotation, word written, word kept);

/// Each total is the sum of the numbers at its place in the rows `added`, less those in the rows `taken`.
void add_differences(std::span<const std::uint32_t* const> added, std::span<const std::uint32_t* const> taken,
                     std::span<std::uint32_t> totals);

/// Copies the `vector_words` words at each of `starts`, one after another.
void gather_vectors(const word* from, std::span<const std::uint32_t> starts, word* to);

/// Sets each bit of `lanes` at which any of so many vectors of words differs from its like.
void note_differences(const word* left, const word* right, std::size_t vectors, std::array<word, vector_words>& lanes);

struct piece_lengths {
  std::size_t first;
  std::size_t others;
};

/// Cuts the bits from `first` to a later `end` into pieces, and adds how many are set in each to the next of `counts`.
void count_by_pieces(const word* bits, std::size_t first, std::size_t end, piece_lengths pieces, double* counts);

/// A quick hash of the bits that are set in `mask`. It is good enough to tell where to look, but proves nothing.
std::uint64_t hash_words(const word* bits, const word* mask, std::size_t words);

/// A row of soup, given the keyed hash of its first cell.
void fill_soup(std::uint64_t hash, std::uint64_t threshold, std::span<any_state> row);

}  // namespace topolife::detail
