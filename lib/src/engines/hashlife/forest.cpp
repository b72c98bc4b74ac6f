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
// the second. The recursion ends at nodes whose children are leaves, which are run by the same kernels as tiles.
//
// Where blocks have phases, each leaf ends with its own. Squares of different phases are then different nodes, and all
// of the above still holds.
#include "engines/hashlife/forest.hpp"

#include "base/interruption.hpp"
#include "bits/intern_table.hpp"
#include "engines/tiles/block_stepper.hpp"

#include <array>
#include <cassert>
#include <map>
#include <utility>

namespace topolife::detail {
namespace {

using part = std::uint32_t;

/// Tells a leaf's number from a node's, so that a node's children say what level it is.
constexpr part leaf_mark = part{1} << 31;

constexpr std::size_t power_of(std::size_t base, std::size_t exponent) {
  return exponent == 0 ? 1 : base * power_of(base, exponent - 1);
}

/// The place of `index` in a cube of side `side`, as a place in a cube of side `larger`.
constexpr std::size_t widened(std::size_t index, std::size_t side, std::size_t larger) {
  return index == 0 ? 0 : (index % side) + (larger * widened(index / side, side, larger));
}

template <std::size_t Dimensions>
class forest_in final : public forest {
  static constexpr tree_shape geometry{Dimensions, 1};
  static constexpr std::size_t fan = geometry.fan();
  static constexpr int leaf_level = geometry.leaf_level();
  static constexpr std::size_t side = geometry.leaf_side();
  static constexpr std::size_t rows = geometry.rows();

  // A node's record is its children, its future, and one more than the power of two for which that future holds.
  static constexpr std::size_t future_at = fan;
  static constexpr std::size_t power_at = fan + 1;

  using family = std::array<part, fan>;
  using phase = block_phases::phase;
  using copies = std::unordered_map<std::uint64_t, part>;
  template <std::size_t Side>
  using cube = std::array<part, power_of(Side, Dimensions)>;

  template <std::size_t Side, std::size_t Larger, std::size_t Axes = Dimensions>
  static constexpr auto places = [] {
    std::array<std::size_t, power_of(Side, Axes)> table{};
    for (std::size_t index = 0; index < table.size(); ++index) table[index] = widened(index, Side, Larger);
    return table;
  }();

  /// In a node's cube of grandchildren, the groups at the corners are its children.
  template <std::size_t Side>
  static constexpr auto groups_to_join = [] {
    std::array<std::size_t, power_of(Side - 1, Dimensions) - (Side == 4 ? fan : 0)> table{};
    for (std::size_t group = 0, count = 0; count < table.size(); ++group) {
      const auto is_this = [group](std::size_t corner) { return 2 * corner == group; };
      if (Side != 4 || std::ranges::none_of(places<2, 3>, is_this)) table[count++] = group;
    }
    return table;
  }();

 public:
  forest_in(const lattice& grid, const rule_table& table)
      : shape_{Dimensions, planes_for(table.states)},
        kernel_(grid, table, any_point::filled(Dimensions, 2 * side), Dimensions < 3 ? 4 : 1),
        has_phases_(kernel_.phases().generations() > 1 ||
                    !kernel_.phases().is_constant(any_point::filled(Dimensions, side / 2))),
        blocks_(kernel_.make_workspace(kernel_.phases().of(shape_.centre()))),
        leaf_(shape_.leaf_size() + (has_phases_ ? 1 : 0)),
        leaves_(leaf_.size(), leaf_.size()) {
    for (std::size_t axis = 0; axis < Dimensions; ++axis) {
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
    while (world.level > leaf_level + 1) {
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
  part intern_leaf(phase where) {
    if (has_phases_) leaf_.back() = where;
    return leaf_mark | leaves_.find_or_add(leaf_.data());
  }

  /// Every phase is held as 0 where they do not matter.
  phase phase_of_root(int level, std::int64_t generation) const {
    return has_phases_ ? kernel_.phases().of(shape_.centre() - kernel_.phases().power_of_two(level - 1), generation)
                       : 0;
  }

  phase phase_of_child(phase parent, std::size_t child, int child_level) const {
    if (!has_phases_) return 0;
    any_point offset = kernel_.phases().power_of_two(child_level);
    for (std::size_t axis = 0; axis < Dimensions; ++axis) offset[axis] *= static_cast<coordinate>(child >> axis & 1);
    return kernel_.phases().moved(parent, offset);
  }

  /// For a node whose children are leaves.
  phase phase_of(part node) const { return has_phases_ ? leaves_[nodes_[node][0] ^ leaf_mark][shape_.leaf_size()] : 0; }

  phase phase_of_middle(part node, std::int64_t steps = 0) const {
    return has_phases_ ? kernel_.phases().moved(phase_of(node), any_point::filled(Dimensions, side / 2), steps) : 0;
  }

  void toggle_leaf(any_state state) {
    for (std::size_t row = 0; row < shape_.leaf_size(); ++row) {
      if ((state >> (row / rows) & 1) != 0) leaf_[row] ^= static_cast<leaf_row>((word{1} << side) - 1);
    }
  }

  part uniform(int level, any_state state, phase where) {
    if (const auto known = uniform_.find({level, state, where}); known != uniform_.end()) return known->second;
    family children{};
    if (level == leaf_level) {
      std::ranges::fill(leaf_, 0);
      toggle_leaf(state);
    } else {
      for (std::size_t k = 0; k < fan; ++k)
        children[k] = uniform(level - 1, state, phase_of_child(where, k, level - 1));
    }
    const part made = level == leaf_level ? intern_leaf(where) : join(children);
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
    if (level == leaf_level + 1) {
      load_block(node, 0);
      return store_middle(0, phase_of_middle(node));
    }
    family inner = children_of(node);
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
      run_as_blocks(std::span(waiting).first(count), power);
    } else if (count != 0) {
      find_futures(std::span(waiting).first(count), level, power);
    }
    for (part& node : nodes) node = nodes_[node][future_at];
  }

  void remember(part node, part future, int power) {
    nodes_[node][future_at] = future;
    nodes_[node][power_at] = static_cast<part>(power + 1);
  }

  void run_as_blocks(std::span<const part> nodes, int power) {
    for (std::size_t first = 0; first < nodes.size(); first += kernel_.blocks()) {
      const std::size_t used = std::min(kernel_.blocks(), nodes.size() - first);
      for (std::size_t block = 0; block < used; ++block) {
        load_block(nodes[first + block], block);
        if (has_phases_) kernel_.set_phase(blocks_, block, phase_of(nodes[first + block]));
      }
      // These are parts of one larger node, so they are all at one time.
      const interval run{has_phases_ ? kernel_.phases().generation_of(phase_of(nodes[first])) : 0,
                         std::int64_t{1} << power};
      kernel_.step(blocks_, used, run);
      for (std::size_t block = 0; block < used; ++block) {
        remember(nodes[first + block], store_middle(block, phase_of_middle(nodes[first + block], run.steps)), power);
      }
    }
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
    std::array<progress, power_of(3, Dimensions)> all;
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

  /// A node's leaves, two side by side in each word.
  void load_block(part node, std::size_t block) {
    const family children = children_of(node);
    for (std::size_t plane = 0; plane < shape_.depth; ++plane) {
      for (std::size_t pair = 0; pair < fan / 2; ++pair) {
        const leaf_row* const left = leaves_[children[2 * pair] ^ leaf_mark] + (plane * rows);
        const leaf_row* const right = leaves_[children[(2 * pair) + 1] ^ leaf_mark] + (plane * rows);
        word* const to = blocks_.now[plane].data() + (block * kernel_.block_words()) +
                         (side * places<2, 2 * side, Dimensions - 1>[pair]);
        for (std::size_t row = 0; row < rows; ++row) to[row_in_block(row)] = left[row] | word{right[row]} << side;
      }
    }
  }

  static constexpr std::size_t row_in_block(std::size_t row) {
    return Dimensions < 3 ? row : (row % side) + (row / side * 2 * side);
  }

  part store_middle(std::size_t block, phase where) {
    constexpr std::size_t first = side / 2 * places<2, 2 * side, Dimensions - 1>.back();
    for (std::size_t plane = 0; plane < shape_.depth; ++plane) {
      const word* const from = blocks_.now[plane].data() + (block * kernel_.block_words()) + first;
      leaf_row* __restrict const to = &leaf_[plane * rows];
      for (std::size_t row = 0; row < rows; ++row) {
        to[row] = static_cast<leaf_row>(from[row_in_block(row)] >> side / 2 & ((word{1} << side) - 1));
      }
    }
    return intern_leaf(where);
  }

  part take_part(const cell_tree& tree, part index, int level, phase where, any_state background, copies& copied) {
    if (index == 0) return uniform(level, background, where);
    const std::uint64_t key = std::uint64_t{where} << 32 | index | (level == leaf_level ? leaf_mark : 0);
    if (const auto known = copied.find(key); known != copied.end()) return known->second;
    if (level == leaf_level) {
      std::ranges::fill(leaf_, 0);
      std::ranges::copy(tree.leaf(index).first(std::min(shape_.leaf_size(), tree.shape.leaf_size())), leaf_.begin());
      toggle_leaf(background);
      return copied[key] = intern_leaf(where);
    }
    family children{};
    for (std::size_t k = 0; k < fan; ++k) {
      children[k] =
          take_part(tree, tree.node(index)[k], level - 1, phase_of_child(where, k, level - 1), background, copied);
    }
    return copied[key] = join(children);
  }

  part copy_part(part index, int level, any_state background, tree_builder& builder, copies& copied) {
    if (const auto known = copied.find(index); known != copied.end()) return known->second;
    if (level == leaf_level) {
      std::copy_n(leaves_[index ^ leaf_mark], leaf_.size(), leaf_.begin());
      toggle_leaf(background);
      return copied[index] = builder.leaf(std::span(leaf_).first(shape_.leaf_size()));
    }
    family children = children_of(index);
    for (part& child : children) child = copy_part(child, level - 1, background, builder, copied);
    return copied[index] = builder.node(level, children);
  }

  tree_shape shape_;
  int slowness_ = 0;  // Each doubling of the stencil's reach halves how far ahead a node can see.
  block_stepper kernel_;
  bool has_phases_;
  block_stepper::workspace blocks_;
  std::vector<leaf_row> leaf_;  // The one being made.
  intern_table nodes_{fan, fan + 2};
  intern_table leaves_;
  std::map<std::tuple<int, any_state, phase>, part> uniform_;
};

}  // namespace

std::unique_ptr<forest> forest::make(const lattice& grid, const rule_table& table) {
  if (grid.dimensions() == 1) return std::make_unique<forest_in<1>>(grid, table);
  if (grid.dimensions() == 2) return std::make_unique<forest_in<2>>(grid, table);
  return std::make_unique<forest_in<3>>(grid, table);
}

}  // namespace topolife::detail
