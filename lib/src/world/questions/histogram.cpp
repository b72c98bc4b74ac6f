// Counts by state, a word at a time.

#include <topolife/detail/world_data.hpp>

#include "base/text/message.hpp"
#include "bits/partition.hpp"
#include "stores/byte_store.hpp"
#include "stores/packed_store.hpp"
#include "stores/tiled_store.hpp"
#include "stores/tree_store.hpp"
#include "world/running/spread_store.hpp"

#include <bit>
#include <numeric>

namespace topolife::detail {
namespace {

/// The empty cells are not counted, since they are the rest.
void count_planes(const digit_planes<word>& numbers, any_state background, state_counts& counts) {
  partition(numbers, [&](std::size_t stored, std::size_t /*first*/, std::span<const word> cells) {
    if (stored != 0)
      counts[stored ^ background] += count_occupied(std::array{cells.data()}, {0, cells.size(), ~word{0}});
  });
}

void count_tiles(const tiled_store& cells, state_counts& counts) {
  std::vector<const word*> digits;
  for (std::size_t tile = 0; tile < cells.tiles().size(); ++tile, digits.clear()) {
    cells.tiles().list_planes(tile, digits);
    count_planes({digits, cells.tiles().rows()}, cells.background(), counts);
  }
}

/// Each distinct leaf is counted once, and weighed by how often it occurs. A node is numbered after its children.
void count_tree(const tree_store& cells, state_counts& counts) {
  cells.population();  // It throws if the counts could overflow.
  const cell_tree& tree = cells.tree();
  std::vector<std::uint64_t> of_node(tree.levels.size());
  std::vector<std::uint64_t> of_leaf(tree.leaf_count());
  of_node[tree.root] = 1;
  for (cell_tree::part node = tree.root; node > 0; --node) {
    for (const cell_tree::part child : tree.node(node))
      (tree.levels[node] == tree.shape.leaf_level() + 1 ? of_leaf : of_node)[child] += of_node[node];
  }

  std::vector<const leaf_row*> digits;
  for (cell_tree::part leaf = 1; leaf < tree.leaf_count(); ++leaf, digits.clear()) {
    tree.list_planes(leaf, digits);
    partition<leaf_row>({digits, tree.shape.rows()},
                        [&](std::size_t stored, std::size_t /*first*/, std::span<const leaf_row> rows) {
                          for (const leaf_row row : rows)
                            counts[stored ^ cells.background()] +=
                                stored != 0 ? std::popcount(row) * static_cast<std::int64_t>(of_leaf[leaf]) : 0;
                        });
  }
}

}  // namespace

state_counts histogram_of(const world_data& world) {
  state_counts counts{};
  const store& cells = *world.cells;
  if (const auto* const bytes = dynamic_cast<const byte_store*>(&cells)) {
    counts = bytes->histogram();
  } else if (const auto* const packed = cells.held_as<packed_store>()) {
    count_planes({list_of(packed->bits()), packed->places()->words(), cell_bits_of(*world.topology)->data()}, 0,
                 counts);
  } else if (const auto* const tiled = cells.held_as<tiled_store>()) {
    count_tiles(*tiled, counts);
  } else if (const auto* const tree = cells.held_as<tree_store>()) {
    count_tree(*tree, counts);
  } else if (const spread_store* const spread = spread_cells_of(world)) {
    counts = spread->histogram();
    counts[0] = 0;
  } else {
    cells.for_each([&counts](const any_cell& /*cell*/, any_state state) { ++counts[state]; });
  }
  if (const auto& numbers = world.topology->numbering)
    counts[0] = static_cast<std::int64_t>(numbers->cells()) - std::reduce(counts.begin(), counts.end());
  return counts;
}

std::int64_t population_of(const world_data& world, any_state state) {
  if (!world.topology->numbering && state == background_of(world))
    fail("infinitely many cells are in state ", state, ", which is the background");
  const auto* const bytes = dynamic_cast<const byte_store*>(world.cells.get());
  return bytes != nullptr && state != background_of(world) ? bytes->count_of(state) : histogram_of(world)[state];
}

}  // namespace topolife::detail
