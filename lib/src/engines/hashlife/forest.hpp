#pragma once

#include <topolife/lattice.hpp>

#include "rule/tabulation.hpp"
#include "stores/cell_tree.hpp"

#include <memory>

namespace topolife::detail {

/// Every part that HashLife has met under one rule, and the futures of those that it has worked out.
class forest {
 public:
  /// A world in the forest: beyond its root, all is background.
  struct rooted {
    std::uint32_t root;
    int level;
    any_state background;
    std::int64_t generation;
  };

  /// The furthest that a stencil may reach: half a leaf.
  static coordinate widest_reach(std::size_t dimensions) {
    return static_cast<coordinate>(tree_shape{dimensions, 1}.leaf_side() / 2);
  }

  static std::unique_ptr<forest> make(const lattice& grid, const decision_graph& graph);
  virtual ~forest() = default;

  virtual rooted copy_in(const cell_tree& tree, any_state background, std::int64_t generation) = 0;
  virtual cell_tree copy_out(const rooted& world) = 0;

  /// The world 2^`power` generations later, under as small a root as will hold it. If it is interrupted, what was
  /// learnt on the way is kept.
  virtual rooted advance(rooted world, int power, any_state next_background) = 0;

  virtual std::size_t bytes() const = 0;

  /// Frees all that `copy_out` does not need. Nothing else may be called afterwards.
  virtual void shed() = 0;
};

}  // namespace topolife::detail
