#pragma once

#include "backends/buffer_plan.hpp"
#include "base/cells/distinct_list.hpp"

#include <array>
#include <cstdint>
#include <vector>

// The body of one loop over a plane, as vector instructions that have not yet been given registers.
namespace topolife::detail {

/// The truth tables of a first, a second and a third operand. Any expression in them gives its own table.
inline constexpr std::array<std::uint8_t, 3> operand_tables{0xf0, 0xcc, 0xaa};

/// Applies a truth table to three others, bit by bit.
std::uint8_t compose(std::uint8_t table, const std::array<std::uint8_t, 3>& operands);

/// A step's place in the body, by which its result is known.
using step_number = std::size_t;

struct vector_step {
  enum class kind : std::uint8_t { load, store, logic, shift_right, shift_left };

  kind what;
  /// For logic, the truth table; for a shift, the distance.
  std::uint8_t parameter = 0;
  std::vector<step_number> in{};
  buffer_place place{};

  auto fields() const { return std::tie(what, parameter, in, place.buffer, place.offset); }
};

/// Steps that run together on each vector of words, with nothing between them stored.
using fused_loop = budgeted_vector<vector_step>;

/// Collects a body, sharing equal steps. With `has_ternary_logic`, a step is any function of three operands. Otherwise
/// it is a constant, or one of and, or, exclusive or, and `a & ~b`.
class body_builder {
 public:
  explicit body_builder(bool has_ternary_logic) : is_ternary_(has_ternary_logic) {}

  step_number load(buffer_place place);
  void store(step_number from, std::size_t buffer);
  step_number slide(step_number here, step_number next, std::size_t bits);
  step_number apply(operation what, std::size_t parameter, const std::vector<step_number>& in);

  fused_loop finish() &&;

 private:
  step_number logic(int table, std::vector<step_number> in);
  step_number choose(step_number which, step_number yes, step_number no);

  bool is_ternary_;
  distinct_list<vector_step> steps_{"the rule's circuit"};
};

}  // namespace topolife::detail
