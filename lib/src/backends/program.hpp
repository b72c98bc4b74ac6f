#pragma once

#include "bits/plane.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace topolife::detail {

/// What is done to each word of up to three operands, `a`, `b` and `c`.
enum class operation : std::uint8_t {
  input,     // Never run: a plane that is given.
  carry,     // Never run: the second result of an adder.
  fill,      // Every bit is the parameter.
  slide,     // The bits of `a` from the parameter up, then those of the next word.
  negate,    // ~a
  both,      // a & b
  either,    // a | b
  differ,    // a ^ b
  unless,    // a & ~b
  select,    // a ? b : c
  half_add,  // The ones and twos of a + b.
  full_add,  // The ones and twos of a + b + c.
};

constexpr std::size_t operands_of(operation what) {
  switch (what) {
    case operation::input:
    case operation::fill: return 0;
    case operation::carry:
    case operation::slide:
    case operation::negate: return 1;
    case operation::select:
    case operation::full_add: return 3;
    default: return 2;
  }
}

/// One operation, applied to a range of words.
struct instruction {
  struct operand {
    std::size_t buffer = 0;
    std::ptrdiff_t offset = 0;
  };

  operation what;
  int parameter;
  std::array<operand, 3> in;
  std::array<std::size_t, 2> out;
  /// Later instructions look sideways, so this one covers its chunk and so many words before and after it.
  std::ptrdiff_t before;
  std::ptrdiff_t after;
};

/// Many operations as machine code, applied to a range of words as an instruction is.
struct native_loop {
  using function = void (*)(word* const* buffers, word* workspace, std::ptrdiff_t first_byte, std::ptrdiff_t end_byte);

  function run;
  std::ptrdiff_t before;
  std::ptrdiff_t after;
};

/// A chunk, with the words that lie behind its start and from its start on. Places count from its start.
struct chunk_range {
  std::ptrdiff_t behind;
  std::ptrdiff_t length;
  std::ptrdiff_t ahead;

  std::ptrdiff_t first(std::ptrdiff_t before) const { return -std::min(before, behind); }
  std::ptrdiff_t end(std::ptrdiff_t after) const { return std::min(length + after, ahead); }
};

/// A circuit in a form that runs: either instructions or native loops. The planes are taken a chunk at a time through
/// them all, so that what lies between stays in the cache. Buffers are numbered: inputs, outputs, constants, scratch.
struct program {
  std::vector<instruction> instructions;
  std::vector<native_loop> native;
  std::shared_ptr<const void> native_pages;
  planes constants;
  std::size_t inputs = 0;
  std::size_t outputs = 0;
  std::size_t scratch = 0;
  std::size_t words = 0;
  std::size_t chunk = 0;
  std::size_t scratch_margin = 0;
  std::size_t spill_words = 0;
  /// Vector operations for each vector of words, loads and stores included.
  std::size_t work = 0;
  /// Operations times words that each chunk does over again.
  std::size_t repeated_work = 0;

  std::size_t first_scratch() const { return inputs + outputs + constants.size(); }
  std::size_t buffer_of_input(std::size_t number) const { return number < inputs ? number : number + outputs; }

  /// Counts a part of the program that covers `overlap` more words than its chunk.
  void add_work(std::size_t operations, std::ptrdiff_t overlap);

  /// Once all the work is counted, sets the scratch buffers' number and margin, and the chunk that suits them.
  void size_chunks(std::size_t buffers, std::size_t margin);

  /// An odd number of vectors, so that scratch buffers do not compete for the same cache sets.
  std::size_t scratch_pitch() const { return (chunk + (2 * scratch_margin)) | vector_words; }
  std::size_t scratch_start(std::size_t number) const { return (number * scratch_pitch()) + scratch_margin; }

  /// Whether its scratch fits the space that each thread keeps, so that running it allocates nothing.
  bool is_compact() const;

  /// About how many times as long as Life it takes over a word.
  std::size_t cost() const;

  void run(std::span<const word* const> from, std::span<word* const> to, unsigned threads) const;
  void run(const planes& from, planes& to, unsigned threads) const;

  /// Writes only the words from `first` to just before `end`, which are multiples of `vector_words`.
  void run_range(const planes& from, planes& to, std::size_t first, std::size_t end) const;
};

/// The Highway target that kernels now run on.
std::int64_t dispatched_target();

}  // namespace topolife::detail
