#pragma once

#include "bits/intern_table.hpp"
#include "engines/hashlife/leaves.hpp"

namespace topolife::detail {

/// Leaves of 4 x 4 cells, a byte each, which are stepped by looking each cell up in the rule's graph.
class byte_leaves {
 public:
  static constexpr std::size_t dimensions = 2;
  static constexpr int level = 2;

  /// A graph that is made with no regard for order has its root's question last, and so is in step only if it reads no
  /// neighbour. Such a rule is quicker as a circuit.
  static bool suits(const lattice& grid, const decision_graph& graph) {
    return grid.dimensions() == 2 && grid.stencil().reach(0) <= 1 && grid.stencil().reach(1) <= 1 &&
           graph.asks(question::kind::neighbour) && graph.asks_in_step();
  }

  byte_leaves(const lattice& grid, const decision_graph& graph);

  static const block_phases* phases() { return nullptr; }

  part cut(std::span<const leaf_row> from, place_in_leaf place, any_state background, block_phases::phase where);
  void paste(part leaf, std::span<leaf_row> to, place_in_leaf place, any_state background) const;

  part middle(const family_in<2>& children) { return middle_of(joined(children)); }
  void find_futures(std::span<const family_in<2>> nodes, int power, std::span<part> futures);

  std::size_t bytes() const { return leaves_.bytes(); }
  void drop_index() { leaves_.drop_index(); }

 private:
  static constexpr std::size_t side = std::size_t{1} << level;

  using cells = std::array<any_state, side * side>;
  /// The cells of a node's four leaves, in reading order.
  using block = std::array<any_state, 4 * side * side>;

  const any_state* cells_of(part leaf) const { return reinterpret_cast<const any_state*>(leaves_[leaf ^ leaf_mark]); }
  part intern(const cells& leaf);
  block joined(const family_in<2>& children) const;
  part middle_of(const block& whole);

  /// Steps all but the `Border` outermost layers of cells.
  template <std::size_t Border>
  void step(block& whole) const;

  decision_graph graph_;
  std::vector<std::ptrdiff_t> offsets_;  // In a block, for each of the graph's questions.
  std::size_t depth_;
  intern_table leaves_{side, side};
};

}  // namespace topolife::detail
