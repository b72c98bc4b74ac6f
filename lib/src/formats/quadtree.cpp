#include "formats/quadtree.hpp"

#include "formats/formats.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

point<2> quarter_offset(std::size_t quarter, int level) {
  const coordinate half = coordinate{1} << (level - 1);
  return {quarter % 2 == 0 ? 0 : half, quarter < 2 ? 0 : half};
}

void expand(const quadtree& tree, std::uint32_t index, point<2> corner, const run_visitor& visit) {
  const quadtree::node& node = tree.nodes[index];
  for (std::size_t quarter = 0; quarter < 4; ++quarter) {
    const std::uint32_t part = node.quarters[quarter];
    if (part == 0) continue;
    const point<2> place = corner + quarter_offset(quarter, node.level);
    if (node.level == 1) {
      visit({place, 1, static_cast<any_state>(part), 1});
    } else {
      expand(tree, part, place, visit);
    }
  }
}

}  // namespace

pattern_survey quadtree::survey() const {
  struct summary {
    region<point<2>> box{{coordinate_limit, coordinate_limit}, {}};
    double population = 0;
    any_state highest = 0;
  };
  std::vector<summary> of_node(nodes.size());
  for (std::size_t index = 1; index < nodes.size(); ++index) {
    summary& whole = of_node[index];
    for (std::size_t quarter = 0; quarter < 4; ++quarter) {
      const std::uint32_t part = nodes[index].quarters[quarter];
      if (part == 0) continue;
      const summary inner = nodes[index].level == 1 ? summary{{}, 1, static_cast<any_state>(part)} : of_node[part];
      const point<2> offset = quarter_offset(quarter, nodes[index].level);
      for (std::size_t axis = 0; axis < 2; ++axis) {
        whole.box.min[axis] = std::min(whole.box.min[axis], offset[axis] + inner.box.min[axis]);
        whole.box.max[axis] = std::max(whole.box.max[axis], offset[axis] + inner.box.max[axis]);
      }
      whole.population += inner.population;
      whole.highest = std::max(whole.highest, inner.highest);
    }
  }
  const summary& root = of_node.back();
  if (root.population == 0) return {};
  return {any_region{corner() + root.box.min, corner() + root.box.max}, root.population, root.highest};
}

void quadtree::for_each_run(const run_visitor& visit) const {
  expand(*this, static_cast<std::uint32_t>(nodes.size() - 1), corner(), visit);
}

std::uint32_t quadtree_builder::join(int level, const std::array<std::uint32_t, 4>& quarters) {
  return quarters == std::array<std::uint32_t, 4>{} ? 0 : nodes_.insert({level, quarters});
}

quadtree quadtree_builder::finish(std::uint32_t root) && {
  quadtree tree{std::move(nodes_).take()};
  tree.nodes.resize(root + std::size_t{1});
  return tree;
}

}  // namespace topolife::detail
