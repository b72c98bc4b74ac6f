#pragma once

#include "formats/pattern.hpp"

#include <array>
#include <cstdint>
#include <map>
#include <vector>

namespace topolife::detail {

/// A square of cells as a macrocell file has it. Nodes refer to earlier ones; node 0 is empty, and the last is the
/// root.
struct quadtree {
  struct node {
    /// It is 2^level cells across.
    int level = 0;
    /// NW, NE, SW, SE. At level 1 they are states.
    std::array<std::uint32_t, 4> quarters{};

    friend auto operator<=>(const node&, const node&) = default;
  };

  std::vector<node> nodes{{}};

  /// The root's top-left cell. Its south-east quarter starts at (0, 1).
  point<2> corner() const {
    const coordinate half = (coordinate{1} << nodes.back().level) / 2;
    return {-half, 1 - half};
  }

  pattern_survey survey() const;
  void for_each_run(const run_visitor& visit) const;
};

/// Adds nodes to a tree, sharing equal ones.
class quadtree_builder {
 public:
  /// Zero if all four quarters are empty.
  std::uint32_t join(int level, const std::array<std::uint32_t, 4>& quarters);

  const quadtree::node& operator[](std::uint32_t index) const { return tree_.nodes[index]; }

  /// The tree with that root.
  quadtree finish(std::uint32_t root) &&;

 private:
  quadtree tree_;
  std::map<quadtree::node, std::uint32_t> known_;
  reservation memory_;
};

/// Between the two kinds of tree, without expanding either. Nothing unless the topology is the whole plane.
std::shared_ptr<const store> store_of(const quadtree& file, const topology_ptr& topology, int states);
std::optional<quadtree> quadtree_of(const std::shared_ptr<const store>& cells);

/// The tree of a world of one or two dimensions, moved by minus `offset`.
quadtree quadtree_of(const world_data& world, const pattern_header& header);

}  // namespace topolife::detail
