#pragma once

#include "backends/program.hpp"
#include "rule/bound_rule.hpp"

namespace topolife::detail {

/// Many worlds on one small topology. Each cell is a vector of words in each plane, and each world has one bit of it.
/// So a cell's neighbour is a whole vector, wherever it lies, and the shape of the topology costs nothing.
///
/// The worlds may be in different generations. So after the cells, the first plane has a *clock*: a row for each phase
/// of the rule's period, in one of which each world has its bit set. Worlds that are equal are then in one phase too.
class lane_stepper {
 public:
  static constexpr std::size_t lanes = vector_words * word_bits;

  static bool suits(const topology_data& topology);

  explicit lane_stepper(const bound_rule& rule);

  std::size_t slots() const { return slots_; }
  std::size_t clock_row() const { return round_up(slots_, cells_at_once) + 1; }
  /// How many vectors a plane has.
  std::size_t rows() const { return clock_row() + period_; }

  /// All empty.
  planes make_worlds() const;

  void step(const planes& from, planes& to);

 private:
  /// Their neighbours are gathered side by side, and then stay in the first-level cache for the circuit.
  static constexpr std::size_t cells_at_once = 16;
  static constexpr std::size_t batch_words = cells_at_once * vector_words;

  void tick(const word* clock, word* next_clock);

  std::size_t slots_;
  std::size_t depth_;
  std::size_t places_;
  std::size_t inputs_a_cell_;  // The planes of its state and, if the rule needs it, its presence.
  std::size_t period_;
  /// For each batch of cells, each place in their lists, and each cell: its neighbour's first word. One that is missing
  /// is a slot past the last, which stays empty.
  budgeted_vector<std::uint32_t> links_{"the links"};
  program code_;
  planes gathered_;
  std::optional<plane> presence_;
  planes sides_;
};

}  // namespace topolife::detail
