#pragma once

#include "backends/buffer_plan.hpp"

#include <algorithm>
#include <functional>
#include <optional>

namespace topolife::detail {

/// A chunk, with the words that lie behind its start and from its start on. Places count from its start.
struct chunk_range {
  std::ptrdiff_t behind;
  std::ptrdiff_t length;
  std::ptrdiff_t ahead;

  std::ptrdiff_t first(const overhang& range) const { return -std::min(range.before, behind); }
  std::ptrdiff_t end(const overhang& range) const { return std::min(length + range.after, ahead); }
};

/// What a back end makes of a circuit.
struct compiled_circuit {
  buffer_plan plan;
  /// Takes one chunk through every pass. Each of `buffers` points at the chunk's start.
  std::function<void(word* const* buffers, word* workspace, const chunk_range& chunk)> run_chunk{};
  /// How much workspace it needs after the scratch buffers.
  std::size_t extra_words = 0;
};

/// Runs anywhere, through Highway.
compiled_circuit compile_for_interpreter(const netlist& circuit);

/// Nothing where the build, the processor or the system does not allow machine code.
std::optional<compiled_circuit> compile_to_machine_code(const netlist& circuit);

}  // namespace topolife::detail
