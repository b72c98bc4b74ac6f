// Between a macrocell file's tree, which goes down to single cells, and a world's, whose leaves are rows of bits.
#include "bits/plane.hpp"
#include "formats/formats.hpp"
#include "formats/quadtree.hpp"
#include "stores/tree_store.hpp"
#include "topology/geometry.hpp"

namespace topolife::detail {
namespace {

using part = cell_tree::part;

void draw(const quadtree& tree, std::uint32_t index, int level, std::size_t x, std::size_t y, const tree_shape& shape,
          std::span<leaf_row> rows) {
  for (std::size_t k = 0; level == 0 && k < shape.depth; ++k) rows[(k * shape.rows()) + y] |= (index >> k & 1U) << x;
  for (std::size_t k = 0; level > 0 && index != 0 && k < 4; ++k) {
    draw(tree, tree.nodes[index].quarters[k], level - 1, x + (k % 2 << (level - 1)), y + (k / 2 << (level - 1)), shape,
         rows);
  }
}

std::uint32_t square_of(quadtree_builder& builder, int level, std::size_t x, std::size_t y, const tree_shape& shape,
                        std::span<const leaf_row> rows) {
  std::array<std::uint32_t, 4> quarters{};
  if (level == 0) {
    for (std::size_t k = 0; k < shape.depth; ++k) quarters[0] |= (rows[(k * shape.rows()) + y] >> x & 1U) << k;
    return quarters[0];
  }
  for (std::size_t k = 0; k < 4; ++k)
    quarters[k] = square_of(builder, level - 1, x + (k % 2 << (level - 1)), y + (k / 2 << (level - 1)), shape, rows);
  return builder.join(level, quarters);
}

}  // namespace

store_ptr store_of(const quadtree& file, const topology_ptr& topology, int states) {
  const tree_shape shape{2, planes_for(states)};
  const int top = file.nodes.back().level;
  const std::optional<lattice>& grid = topology->lattice;
  if (!grid || grid->dimensions() != 2 || !is_all_unbounded(*grid) || top <= shape.leaf_level()) return nullptr;

  tree_builder builder(shape);
  std::vector<part> parts(file.nodes.size());
  for (std::uint32_t index = 1; index < parts.size(); ++index) {
    auto [level, quarters] = file.nodes[index];
    if (level == shape.leaf_level()) {
      std::vector<leaf_row> rows(shape.leaf_size());
      draw(file, index, level, 0, 0, shape, rows);
      parts[index] = builder.leaf(rows);
    } else if (level > shape.leaf_level()) {
      for (std::uint32_t& quarter : quarters) quarter = parts[quarter];
      parts[index] = builder.node(level, quarters);
    }
  }
  return std::make_shared<const tree_store>(topology, std::move(builder).finish(parts.back(), top), 0, states);
}

quadtree quadtree_of(const world_data& world, const pattern_header& header) {
  const std::optional<any_region> box = bounds_in_file(world, header, 2, "macrocell");
  if (!box) return {};
  if (std::max({-box->min[0], box->max[0] + 1, 1 - box->min[1], box->max[1]}) > coordinate_limit / 2) {
    fail<limit_error>("macrocell is limited to 2^61 cells from the origin; coords is not");
  }
  const auto* const held = world.cells->held_as<tree_store>();
  std::optional<cell_tree> made;
  if (held == nullptr || held->tree().shape.dimensions != 2)
    made = tree_of(*world.cells, header.offset.value_or(any_point{0, 0}));
  const cell_tree& tree = made ? *made : held->tree();

  quadtree_builder builder;
  std::vector<std::uint32_t> leaves(tree.leaf_count());
  for (part index = 1; index < leaves.size(); ++index)
    leaves[index] = square_of(builder, tree.shape.leaf_level(), 0, 0, tree.shape, tree.leaf(index));
  std::vector<std::uint32_t> nodes(tree.levels.size());
  for (part index = 1; index < nodes.size(); ++index) {
    const std::vector<std::uint32_t>& below = tree.levels[index] == tree.shape.leaf_level() + 1 ? leaves : nodes;
    std::array<std::uint32_t, 4> quarters{};
    std::ranges::transform(tree.node(index), quarters.begin(), [&below](part child) { return below[child]; });
    nodes[index] = builder.join(tree.levels[index], quarters);
  }
  return std::move(builder).finish(nodes[tree.root]);
}

}  // namespace topolife::detail
