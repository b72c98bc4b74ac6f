#pragma once

#include "backends/buffer_plan.hpp"

#include <array>
#include <cstdint>
#include <vector>

namespace topolife::detail {

/// The truth tables of a first, a second and a third operand. Any expression in them gives its own table.
inline constexpr std::array<std::uint8_t, 3> operand_tables{0xf0, 0xcc, 0xaa};

/// Applies a truth table to three others, bit by bit.
std::uint8_t compose(std::uint8_t table, const std::array<std::uint8_t, 3>& operands);

/// One step of a loop's body. Its result is known by its place in the body.
struct vector_step {
  enum class kind : std::uint8_t { load, store, logic, shift_right, shift_left };

  kind what;
  /// For logic, the truth table; for a shift, the distance.
  std::uint8_t parameter = 0;
  std::vector<std::size_t> in{};
  buffer_place place{};

  auto fields() const { return std::tie(what, parameter, in, place.buffer, place.offset); }
};

/// Gates that run together on each vector of words, with nothing between them stored.
using fused_loop = budgeted_vector<vector_step>;

struct fused_circuit {
  std::vector<fused_loop> loops;
  buffer_plan plan;
};

/// With `has_ternary_logic`, a step is any function of three operands. Otherwise it is a constant, or one of and, or,
/// exclusive or, and `a & ~b`.
fused_circuit fuse(const netlist& circuit, bool has_ternary_logic);

}  // namespace topolife::detail
