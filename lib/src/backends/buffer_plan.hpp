#pragma once

#include "circuit/netlist.hpp"

// Every back end runs a circuit as a series of *passes* over a chunk of the planes: the interpreter makes one of each
// gate, and machine code one of many. What a pass leaves for later ones goes in scratch buffers. This works out, for
// any back end, which buffer each value gets and how far past the chunk each pass must go.
//
// Say pass A computes x, and pass B reads x both at its own word and 8 words further on. If B covers the words 0 to
// 255, then A must cover 0 to 263. After B, x's buffer is free for another value.
namespace topolife::detail {

/// Buffers are numbered: the inputs, the outputs, the extra planes, and then scratch. Until they are planned, the
/// scratch for gate `g` is known as `first_scratch + g`.
struct buffer_numbers {
  std::size_t inputs;
  std::size_t first_extra;
  std::size_t first_scratch;

  explicit buffer_numbers(const netlist& circuit)
      : inputs(circuit.inputs),
        first_extra(inputs + circuit.outputs.size()),
        first_scratch(first_extra + circuit.extras.size()) {}

  std::size_t of_output(std::size_t number) const { return inputs + number; }

  std::size_t of_gate(const netlist& circuit, std::size_t number) const {
    const gate& one = circuit.gates[number];
    if (one.what != operation::input) return first_scratch + number;
    return one.parameter < inputs ? one.parameter : one.parameter - inputs + first_extra;
  }
};

/// A buffer, read so many words further on.
struct buffer_place {
  std::size_t buffer = 0;
  std::ptrdiff_t offset = 0;
};

/// How many words a pass covers before and after its chunk. Each is a whole number of vectors, and may be negative.
struct overhang {
  std::ptrdiff_t before = 0;
  std::ptrdiff_t after = 0;
};

struct pass {
  std::vector<buffer_place> reads{};
  std::vector<std::size_t> writes{};
  /// Vector operations for each vector of words, loads and stores included.
  std::size_t work = 0;
};

struct buffer_plan {
  /// The real buffer for each number that the passes use.
  std::vector<std::size_t> buffer_of;
  std::vector<overhang> overhangs;  // Of each pass.
  std::size_t work = 0;             // Of them all.

  std::size_t chunk = 0;    // The words that go through all the passes together.
  std::size_t scratch = 0;  // How many scratch buffers there are.
  std::size_t margin = 0;   // The words that each has on either side of the chunk.

  /// Scratch buffers lie in one workspace, an odd number of vectors apart so that they do not compete for cache sets.
  std::size_t pitch() const { return (chunk + (2 * margin)) | vector_words; }
  std::size_t scratch_start(std::size_t number) const { return (number * pitch()) + margin; }
  std::size_t scratch_words() const { return scratch * pitch(); }
};

/// Each scratch value must be written by one pass and read only by later ones.
buffer_plan plan_buffers(const netlist& circuit, std::span<const pass> passes);

}  // namespace topolife::detail
