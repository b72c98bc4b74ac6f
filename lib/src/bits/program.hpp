#pragma once

#include "bits/plane.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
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

/// A circuit in a form that runs. The planes are taken a chunk at a time through all the instructions, so that what
/// lies between stays in the cache. Buffers are numbered: inputs, outputs, constants, then scratch.
struct program {
  std::vector<instruction> instructions;
  planes constants;
  std::size_t inputs = 0;
  std::size_t outputs = 0;
  std::size_t scratch = 0;
  std::size_t words = 0;
  std::size_t chunk = 0;
  std::size_t scratch_margin = 0;

  void run(std::span<const word* const> from, std::span<word* const> to, unsigned threads) const;
  void run(const planes& from, planes& to, unsigned threads) const;
};

}  // namespace topolife::detail
