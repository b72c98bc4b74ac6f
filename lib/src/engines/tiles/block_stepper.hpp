#pragma once

#include <topolife/lattice.hpp>

#include "backends/program.hpp"
#include "engines/tiles/block_phases.hpp"
#include "rule/bound_rule.hpp"

#include <optional>

namespace topolife::detail {

/// Steps small blocks cut from a lattice, a row to a word, with no regard for their edges: each step spoils one more
/// layer of cells there, and the caller keeps only the middle. Tiles and HashLife's leaves both run on this.
class block_stepper {
 public:
  /// A block has `sides` cells along each axis.
  block_stepper(const lattice& grid, const decision_graph& graph, const any_point& sides, std::size_t blocks);

  const block_phases& phases() const { return phases_; }

  std::size_t block_words() const { return block_words_; }
  std::size_t blocks() const { return blocks_; }

  /// Two sets of planes, each with room for all the blocks.
  struct workspace {
    planes now;
    planes next;
    /// The circuit's side inputs, and the phase for which each block's part of them was last filled.
    planes sides;
    std::vector<const word*> side_starts;
    std::vector<std::optional<block_phases::phase>> phases;
  };
  /// Every block starts in the phase `usual`.
  workspace make_workspace(block_phases::phase usual) const;

  void set_phase(workspace& bits, std::size_t block, block_phases::phase wanted) const;

  /// Leaves the result in `now`. `wanted` has the words that will be read, in order: whole layers along the last
  /// axis, whose sources lie within their block. Other words may come out wrong.
  void step(workspace& bits, std::span<const word_range> wanted, interval run) const;

 private:
  /// The words that must be right for `wanted` to be right after so many steps.
  word_range sources_of(word_range wanted, std::int64_t steps) const {
    const std::size_t spoilt = spoilt_a_step_ * static_cast<std::size_t>(steps);
    return {wanted.first - spoilt, wanted.end + spoilt};
  }

  void run_circuit(workspace& bits, std::span<const word_range> wanted, std::int64_t steps_left) const;

  any_point sides_;
  block_phases phases_;
  std::vector<std::vector<word>> side_rows_;  // For each side input, a row that starts at each place of the period.
  planes uniform_;                            // For the side inputs that are the time.
  std::size_t block_words_ = 1;
  std::size_t blocks_;
  std::size_t depth_;
  std::size_t margin_ = 0;
  std::size_t spoilt_a_step_ = 0;  // The words that the stencil reaches along the last axis.
  std::optional<program> code_;    // Nothing for Conway's rule, which has its own kernel.
};

}  // namespace topolife::detail
