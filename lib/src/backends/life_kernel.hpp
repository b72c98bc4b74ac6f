#pragma once

#include <topolife/lattice.hpp>

#include "bits/plane.hpp"
#include "rule/rule_table.hpp"

namespace topolife::detail {

/// Whether a table and a stencil are Conway's, however they were written.
bool is_conway(const lattice& grid, const rule_table& table);

/// Steps `rows` rows of a folded plane, each `pitch` words long, reading the rows just before and after them too. Up to
/// a vector of words past the last row are overwritten.
void step_life(const word* from, word* to, std::size_t pitch, std::size_t rows);

struct block_run {
  std::size_t count;
  /// In each block: a multiple of 16.
  std::size_t rows;
  /// How many rows at each end of a block may be left as they are.
  std::size_t skipped;
};

/// The same for blocks that follow one another, whose rows are each one word. Cells at a block's edge come out wrong.
void step_life_blocks(const word* from, word* to, block_run blocks);

}  // namespace topolife::detail
