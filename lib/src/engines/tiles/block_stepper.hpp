#pragma once

#include <topolife/lattice.hpp>

#include "backends/program.hpp"
#include "rule/rule_table.hpp"

#include <optional>

namespace topolife::detail {

/// Steps small blocks cut from a lattice, a row to a word, with no regard for their edges: each step spoils one more
/// layer of cells there, and the caller keeps only the middle. Tiles and HashLife's leaves both run on this.
class block_stepper {
 public:
  /// A block has `sides` cells along each axis, and its first cell has the parity of `corner`.
  block_stepper(const lattice& grid, const rule_table& table, const any_point& sides, const any_point& corner,
                std::size_t blocks);

  std::size_t block_words() const { return block_words_; }
  std::size_t blocks() const { return blocks_; }

  /// Two sets of planes, each with room for all the blocks.
  struct workspace {
    planes now;
    planes next;
  };
  workspace make_workspace() const;

  /// Leaves the result in `now`. At least the first `used` blocks are stepped.
  void step(workspace& bits, std::size_t used, std::int64_t steps) const;

 private:
  std::size_t block_words_ = 1;
  std::size_t blocks_;
  std::size_t depth_;
  std::size_t margin_ = 0;
  std::optional<program> code_;  // Nothing for Conway's rule, which has its own kernel.
};

}  // namespace topolife::detail
