#pragma once

#include <topolife/lattice.hpp>

#include "bits/plane.hpp"
#include "rule/count_table.hpp"

namespace topolife::detail {

/// Whether a table and a stencil are Conway's, however they were written.
bool is_conway(const lattice& grid, const decision_graph& graph);

/// Steps `rows` rows of a folded plane, each `pitch` words long, reading the rows just before and after them too. Up to
/// a vector of words past the last row are overwritten.
void step_life(const word* from, word* to, std::size_t pitch, std::size_t rows);

struct block_run {
  /// The rows that must be right at the end. There are at least `steps` others on either side of each range.
  std::span<const word_range> wanted;
  std::size_t steps;
};

/// Steps blocks that follow one another, whose rows are each one word, back and forth between two planes. The result is
/// in `one` after an even number of steps. Each step spoils another column at either side.
void step_life_blocks(word* one, word* other, const block_run& blocks);

}  // namespace topolife::detail
