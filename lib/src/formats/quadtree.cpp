#include "formats/quadtree.hpp"

#include "formats/formats.hpp"
#include "topology/geometry.hpp"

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

/// How far a root must reach from its middle to hold a box.
coordinate furthest_of(const any_region& box) {
  return std::max({-box.min[0], box.max[0] + 1, 1 - box.min[1], box.max[1]});
}

struct placed_cell {
  point<2> place;  // From the root's corner.
  any_state state;
};

std::uint32_t build(quadtree_builder& builder, std::span<placed_cell> cells, int level) {
  if (cells.empty()) return 0;
  if (level == 0) return cells.front().state;
  const auto split = [level](std::span<placed_cell> some, std::size_t axis) {
    const auto second =
        std::ranges::partition(some, [&](const placed_cell& c) { return (c.place[axis] >> (level - 1) & 1) == 0; });
    return std::pair(some.first(some.size() - second.size()), some.last(second.size()));
  };
  const auto [north, south] = split(cells, 1);
  const auto [north_west, north_east] = split(north, 0);
  const auto [south_west, south_east] = split(south, 0);
  return builder.join(level, {build(builder, north_west, level - 1), build(builder, north_east, level - 1),
                              build(builder, south_west, level - 1), build(builder, south_east, level - 1)});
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
  if (quarters == std::array<std::uint32_t, 4>{}) return 0;
  const auto [entry, is_new] = known_.try_emplace({level, quarters}, tree_.nodes.size());
  if (is_new) {
    constexpr double bytes_a_node = 120;
    memory_.grow_to(bytes_a_node * static_cast<double>(tree_.nodes.size()), "the macrocell tree");
    tree_.nodes.push_back(entry->first);
  }
  return entry->second;
}

quadtree quadtree_builder::finish(std::uint32_t root) && {
  tree_.nodes.resize(root + std::size_t{1});
  return std::move(tree_);
}

quadtree quadtree_of(const world_data& world, const pattern_header& header) {
  const std::optional<any_region> box = bounds_in_file(world, header, 2, "macrocell");
  if (!box) return {};
  if (furthest_of(*box) > coordinate_limit / 2)
    fail<limit_error>("macrocell is limited to 2^61 cells from the origin; coords is not");
  if (std::optional<quadtree> whole = quadtree_of(world.cells)) return *std::move(whole);

  // Golly wants a root above its leaves.
  int level = 4;
  while ((coordinate{1} << (level - 1)) < furthest_of(*box)) ++level;
  const coordinate half = coordinate{1} << (level - 1);

  budgeted_vector<placed_cell> cells("the macrocell tree");
  for_each_run_in_file(world, header, 2, [&](const run& some) {
    for (coordinate x = some.start[0]; x < some.start[0] + some.length; ++x) {
      cells.push_back({{x + half, some.start[1] + half - 1}, some.state});
    }
  });
  quadtree_builder builder;
  const std::uint32_t root = build(builder, cells, level);
  return std::move(builder).finish(root);
}

}  // namespace topolife::detail
