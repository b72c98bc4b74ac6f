// Gosper's HashLife, in one to three dimensions. The world is a tree in which equal squares are one node. A node's
// *future* is its middle half, some generations on. That is as much as the node alone decides: influence travels a cell
// a generation, so in a square of 128 cells, the middle 64 are known 32 generations ahead. Each future is found once
// and remembered, and that is the whole gain, for a regular pattern is made of few distinct squares in space and in
// time.
//
// A future is found in two *rounds*, from the futures of smaller nodes. Take that square of 128, and call its sixteen
// grandchildren, each of 32 cells a side, a to p:
//
//     a b c d
//     e f g h        A B C        P Q
//     i j k l   ->   D E F   ->   R S
//     m n o p        G H I
//
// The first round joins them into nine overlapping squares of 64: (a b e f), (b c f g), and so on. Their futures, A to
// I, are squares of 32 at generation 16, and together they cover the middle 96 cells. The second round joins those into
// four overlapping squares, such as (A B D E). Their futures, P to S, are squares of 32 at generation 32, and joined
// they are the answer. In d dimensions the rounds have 3^d and 2^d parts.
//
// For a shorter leap, the first round takes the middle of each square in place of its future, so time passes only in
// the second. The recursion ends at nodes whose children are leaves, which are stepped directly.
#include "engines/hashlife/forest.hpp"

#include "backends/life_kernel.hpp"
#include "base/threads/interruption.hpp"
#include "bits/intern_table.hpp"
#include "engines/hashlife/bit_leaves.hpp"
#include "engines/hashlife/byte_leaves.hpp"

#include <array>
#include <cassert>
#include <map>
#include <utility>

namespace topolife::detail {
namespace {

template <leaf_set Leaves>
class forest_of final : public forest {
  static constexpr std::size_t dimensions = Leaves::dimensions;
  static constexpr int leaf_level = Leaves::level;
  static constexpr std::size_t fan = std::size_t{1} << dimensions;
  static constexpr int tree_leaf_level = tree_shape{dimensions, 1}.leaf_level();

  // A node's record is its children, its future, and one more than the power of two for which that future holds.
  static constexpr std::size_t future_at = fan;
  static constexpr std::size_t power_at = fan + 1;

  using family = family_in<dimensions>;
  using phase = block_phases::phase;
  using copies = std::unordered_map<std::uint64_t, part>;
  template <std::size_t Side>
  using cube = std::array<part, power_of(Side, dimensions)>;

  template <std::size_t Side, std::size_t Larger>
  static constexpr auto places = [] {
    std::array<std::size_t, power_of(Side, dimensions)> table{};
    for (std::size_t index = 0; index < table.size(); ++index) table[index] = widened(index, Side, Larger);
    return table;
  }();

  /// In a node's cube of grandchildren, the groups at the corners are its children.
  template <std::size_t Side>
  static constexpr auto groups_to_join = [] {
    std::array<std::size_t, power_of(Side - 1, dimensions) - (Side == 4 ? fan : 0)> table{};
    for (std::size_t group = 0, count = 0; count < table.size(); ++group) {
      const auto is_this = [group](std::size_t corner) { return 2 * corner == group; };
      if (Side != 4 || std::ranges::none_of(places<2, 3>, is_this)) table[count++] = group;
    }
    return table;
  }();

 public:
  forest_of(const lattice& grid, const decision_graph& graph)
      : shape_{dimensions, planes_for(graph.states)}, leaves_(grid, graph), phases_(leaves_.phases()) {
    for (std::size_t axis = 0; axis < dimensions; ++axis) {
      while (grid.stencil().reach(axis) > 1 << slowness_) ++slowness_;
    }
  }

  rooted copy_in(const cell_tree& tree, any_state background, std::int64_t generation) override {
    copies copied;
    return {take_part(tree, tree.root, tree.level, phase_of_root(tree.level, generation), background, copied),
            tree.level, background, generation};
  }

  cell_tree copy_out(const rooted& world) override {
    tree_builder builder(shape_);
    copies copied;
    const part root = copy_part(world.root, world.level, world.background, builder, copied);
    return std::move(builder).finish(root, world.level);
  }

  rooted advance(rooted world, int power, any_state next_background) override {
    // The cells must lie in the middle half, so that what they reach lies in the middle half of the next level up.
    world = surrounded(world);
    while (full_power(world.level) < power) world = surrounded(world);
    std::array root{surrounded(world).root};
    to_futures(root, world.level + 1, power);

    world = {root[0], world.level, next_background, world.generation + (std::int64_t{1} << power)};
    while (world.level > tree_leaf_level + 1) {
      const rooted smaller{middle_of(world.root, world.level), world.level - 1, next_background, world.generation};
      if (surrounded(smaller).root != world.root) break;
      world = smaller;
    }
    return world;
  }

  std::size_t bytes() const override { return nodes_.bytes() + leaves_.bytes(); }

  void shed() override {
    nodes_.drop_index();
    leaves_.drop_index();
  }

 private:
  int full_power(int level) const { return level - 2 - slowness_; }

  family children_of(part node) {
    family children{};
    std::copy_n(nodes_[node], fan, children.begin());
    return children;
  }

  part join(const family& children) {
    return nodes_.find_or_add<fan>(children.data(), nodes_.hash<fan>(children.data()));
  }
  phase phase_of_root(int level, std::int64_t generation) const {
    return phases_ != nullptr ? phases_->of(shape_.centre() - phases_->power_of_two(level - 1), generation) : 0;
  }

  phase phase_of_child(phase parent, std::size_t child, int child_level) const {
    if (phases_ == nullptr) return 0;
    any_point offset = phases_->power_of_two(child_level);
    for (std::size_t axis = 0; axis < dimensions; ++axis) offset[axis] *= static_cast<coordinate>(child >> axis & 1);
    return phases_->moved(parent, offset);
  }

  part uniform(int level, any_state state, phase where) {
    if (const auto known = uniform_.find({level, state, where}); known != uniform_.end()) return known->second;
    family children{};
    for (std::size_t k = 0; level > leaf_level && k < fan; ++k)
      children[k] = uniform(level - 1, state, phase_of_child(where, k, level - 1));
    const part made = level == leaf_level ? leaves_.cut({}, {}, state, where) : join(children);
    return uniform_[{level, state, where}] = made;
  }

  rooted surrounded(const rooted& world) {
    family children = children_of(world.root);
    for (std::size_t k = 0; k < fan; ++k) {
      family inner{};
      const phase outer = phase_of_child(phase_of_root(world.level + 1, world.generation), k, world.level);
      for (std::size_t j = 0; j < fan; ++j) {
        inner[j] = uniform(world.level - 1, world.background, phase_of_child(outer, j, world.level - 1));
      }
      inner[fan - 1 - k] = children[k];
      children[k] = join(inner);
    }
    return {join(children), world.level + 1, world.background, world.generation};
  }

  part middle_of(part node, int level) {
    family inner = children_of(node);
    if (level == leaf_level + 1) return leaves_.middle(inner);
    for (std::size_t k = 0; k < fan; ++k) inner[k] = nodes_[inner[k]][fan - 1 - k];
    return join(inner);
  }

  /// The groups of 2^d in a cube of parts, but for those that are joined already.
  template <std::size_t Side>
  struct groups {
    std::array<family, groups_to_join<Side>.size()> members;
    std::array<std::uint32_t, groups_to_join<Side>.size()> hashes;
  };

  template <std::size_t Side>
  void gather_groups(const cube<Side>& parts, groups<Side>& found) {
    constexpr auto wanted = groups_to_join<Side>;
#pragma GCC unroll 32
    for (std::size_t index = 0; index < wanted.size(); ++index) {
      for (std::size_t k = 0; k < fan; ++k)
        found.members[index][k] = parts[places<Side - 1, Side>[wanted[index]] + places<2, Side>[k]];
      found.hashes[index] = nodes_.hash<fan>(found.members[index].data());
      nodes_.prefetch(found.hashes[index]);
    }
  }

  template <std::size_t Side>
  void join_groups(const groups<Side>& found, cube<Side - 1>& joined) {
    for (std::size_t index = 0; index < found.members.size(); ++index) {
      joined[groups_to_join<Side>[index]] = nodes_.find_or_add<fan>(found.members[index].data(), found.hashes[index]);
    }
  }

  /// Replaces each node by its future, 2^`power` generations ahead or as far as it can see.
  void to_futures(std::span<part> nodes, int level, int power) {
    assert(level > leaf_level && std::ranges::none_of(nodes, [](part node) { return (node & leaf_mark) != 0; }));
    power = std::min(power, full_power(level));
    const auto tag = static_cast<part>(power + 1);
    cube<3> waiting;
    std::size_t count = 0;
    for (const part node : nodes) {
      const auto* const end = waiting.cbegin() + count;
      if (nodes_[node][power_at] != tag && std::find(waiting.cbegin(), end, node) == end) waiting[count++] = node;
    }
    if (level == leaf_level + 1) {
      step_leaves(std::span(waiting).first(count), power);
    } else if (count != 0) {
      find_futures(std::span(waiting).first(count), level, power);
    }
    for (part& node : nodes) node = nodes_[node][future_at];
  }

  void remember(part node, part future, int power) {
    nodes_[node][future_at] = future;
    nodes_[node][power_at] = static_cast<part>(power + 1);
  }

  void step_leaves(std::span<const part> nodes, int power) {
    std::array<family, power_of(3, dimensions)> families;
    cube<3> futures;
    std::ranges::transform(nodes, families.begin(), [this](part node) { return children_of(node); });
    leaves_.find_futures(std::span(families).first(nodes.size()), power, futures);
    for (std::size_t index = 0; index < nodes.size(); ++index) remember(nodes[index], futures[index], power);
  }

  /// Nearly all the time goes in waiting for the index. So the nodes go through each round together, and what one will
  /// look up is fetched while the others are worked on.
  void find_futures(std::span<const part> nodes, int level, int power) {
    heed_interruption(64);
    struct progress {
      cube<3> halves;
      groups<4> first_round;
      groups<3> second_round;
      family last;
      std::uint32_t hash;
    };
    std::array<progress, power_of(3, dimensions)> all;
    const std::span work(all.data(), nodes.size());

    for (std::size_t index = 0; index < nodes.size(); ++index) {
      cube<4> quarters;
      for (std::size_t k = 0; k < fan; ++k) {
        const part child = work[index].halves[2 * places<2, 3>[k]] = nodes_[nodes[index]][k];
        const part* const grandchildren = nodes_[child];
        for (std::size_t j = 0; j < fan; ++j) quarters[(2 * places<2, 4>[k]) + places<2, 4>[j]] = grandchildren[j];
      }
      gather_groups<4>(quarters, work[index].first_round);
    }
    for (progress& one : work) {
      join_groups<4>(one.first_round, one.halves);
      if (power == full_power(level)) {
        to_futures(one.halves, level - 1, power);
      } else {
        for (part& half : one.halves) half = middle_of(half, level - 1);
      }
      gather_groups<3>(one.halves, one.second_round);
    }
    for (progress& one : work) {
      join_groups<3>(one.second_round, one.last);
      to_futures(one.last, level - 1, power);
      nodes_.prefetch(one.hash = nodes_.hash<fan>(one.last.data()));
    }
    for (std::size_t index = 0; index < nodes.size(); ++index) {
      remember(nodes[index], nodes_.find_or_add<fan>(work[index].last.data(), work[index].hash), power);
    }
  }

  /// Only in the plane are the leaves smaller than a tree's.
  static place_in_leaf place_of_child(place_in_leaf parent, std::size_t child, int child_level) {
    return {parent.x + ((child & 1) << child_level), parent.row + (child >> 1 << child_level)};
  }

  part cut(std::span<const leaf_row> rows, place_in_leaf place, int level, any_state background, phase where) {
    if (level == leaf_level) return leaves_.cut(rows, place, background, where);
    family children{};
    for (std::size_t k = 0; k < fan; ++k)
      children[k] =
          cut(rows, place_of_child(place, k, level - 1), level - 1, background, phase_of_child(where, k, level - 1));
    return join(children);
  }

  void paste(part index, std::span<leaf_row> rows, place_in_leaf place, int level, any_state background) {
    if (level == leaf_level) return leaves_.paste(index, rows, place, background);
    for (std::size_t k = 0; k < fan; ++k)
      paste(nodes_[index][k], rows, place_of_child(place, k, level - 1), level - 1, background);
  }

  part take_part(const cell_tree& tree, part index, int level, phase where, any_state background, copies& copied) {
    if (index == 0) return uniform(level, background, where);
    const std::uint64_t key = std::uint64_t{where} << 32 | index | (level == tree_leaf_level ? leaf_mark : 0);
    if (const auto known = copied.find(key); known != copied.end()) return known->second;
    if (level == tree_leaf_level) return copied[key] = cut(tree.leaf(index), {}, level, background, where);
    family children{};
    for (std::size_t k = 0; k < fan; ++k) {
      children[k] =
          take_part(tree, tree.node(index)[k], level - 1, phase_of_child(where, k, level - 1), background, copied);
    }
    return copied[key] = join(children);
  }

  part copy_part(part index, int level, any_state background, tree_builder& builder, copies& copied) {
    if (const auto known = copied.find(index); known != copied.end()) return known->second;
    if (level == tree_leaf_level) {
      std::vector<leaf_row> rows(shape_.leaf_size());
      paste(index, rows, {}, level, background);
      return copied[index] = builder.leaf(rows);
    }
    family children = children_of(index);
    for (part& child : children) child = copy_part(child, level - 1, background, builder, copied);
    return copied[index] = builder.node(level, children);
  }

  tree_shape shape_;
  int slowness_ = 0;  // Each doubling of the stencil's reach halves how far ahead a node can see.
  Leaves leaves_;
  const block_phases* phases_;
  intern_table nodes_{fan, fan + 2};
  std::map<std::tuple<int, any_state, phase>, part> uniform_;
};

template <std::size_t Dimensions, int Level = tree_shape{Dimensions, 1}.leaf_level()>
using forest_of_bits = forest_of<bit_leaves<Dimensions, Level>>;

/// Only Conway's kernel is fast enough to repay the largest leaves.
bool suits_small_leaves(const lattice& grid, const decision_graph& graph) {
  return !is_conway(grid, graph) && std::max(grid.stencil().reach(0), grid.stencil().reach(1)) <= 2 &&
         !bit_leaves<2, 4>::needs_phases(block_phases::under(grid, graph).value());
}

}  // namespace

std::unique_ptr<forest> forest::make(const lattice& grid, const decision_graph& graph) {
  if (grid.dimensions() == 1) return std::make_unique<forest_of_bits<1>>(grid, graph);
  if (grid.dimensions() == 3) return std::make_unique<forest_of_bits<3>>(grid, graph);
  if (byte_leaves::suits(grid, graph)) return std::make_unique<forest_of<byte_leaves>>(grid, graph);
  if (suits_small_leaves(grid, graph)) return std::make_unique<forest_of_bits<2, 4>>(grid, graph);
  return std::make_unique<forest_of_bits<2>>(grid, graph);
}

}  // namespace topolife::detail
