#pragma once

#include "base/distinct_list.hpp"
#include "formats/pattern.hpp"

#include <array>
#include <cstdint>

namespace topolife::detail {

/// A square of cells as a macrocell file has it. Nodes refer to earlier ones; node 0 is empty, and the last is the
/// root.
struct quadtree {
  struct node {
    /// It is 2^level cells across.
    int level = 0;
    /// NW, NE, SW, SE. At level 1 they are states.
    std::array<std::uint32_t, 4> quarters{};

    auto fields() const { return std::tie(level, quarters); }
  };

  budgeted_vector<node> nodes{"the macrocell tree", 1};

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
  quadtree_builder() { nodes_.insert({}); }

  /// Zero if all four quarters are empty.
  std::uint32_t join(int level, const std::array<std::uint32_t, 4>& quarters);

  /// The tree with that root.
  quadtree finish(std::uint32_t root) &&;

 private:
  distinct_list<quadtree::node> nodes_{"the macrocell tree"};
};

/// A file's tree as a world's, without expanding it. Null unless the topology is the whole plane.
std::shared_ptr<const store> store_of(const quadtree& file, const topology_ptr& topology, int states);

/// The tree of a world of one or two dimensions, moved by minus the header's offset. One that is a tree is not
/// expanded.
quadtree quadtree_of(const world_data& world, const pattern_header& header);

}  // namespace topolife::detail
