#pragma once

#include <topolife/detail/hash_index.hpp>
#include <topolife/memory.hpp>
#include <topolife/point.hpp>

#include <concepts>
#include <cstdint>
#include <span>
#include <vector>

namespace topolife::detail {

inline constexpr std::size_t most_tree_dimensions = 3;

/// The cells along x in a leaf, from the lowest bit.
using leaf_row = std::uint32_t;

/// A part of level L is 2^L cells along each axis. Child `k` of a node is on the far side of each axis whose bit is set
/// in `k`. A leaf is the rows of its first plane, then those of the next.
struct tree_shape {
  std::size_t dimensions;
  std::size_t depth;

  constexpr int leaf_level() const { return dimensions < 3 ? 5 : 3; }
  constexpr std::size_t leaf_side() const { return std::size_t{1} << leaf_level(); }
  constexpr std::size_t rows() const {
    return std::size_t{1} << (static_cast<std::size_t>(leaf_level()) * (dimensions - 1));
  }
  constexpr std::size_t leaf_size() const { return rows() * depth; }
  constexpr std::size_t fan() const { return std::size_t{1} << dimensions; }

  /// The point at which the root's children meet. In the plane it is Golly's, so that macrocell files need no shifting.
  any_point centre() const;

  /// A root of this level holds every coordinate.
  static constexpr int highest_level = 63;

  friend bool operator==(const tree_shape&, const tree_shape&) = default;
};

/// A world as a tree in which equal parts are one part. States are exclusive-ored with the background, and part 0 is
/// all background at any level. The root is as small as can be and parts are numbered depth first, so equal worlds
/// give equal trees.
struct cell_tree {
  using part = std::uint32_t;

  tree_shape shape;
  int level = 0;
  part root = 0;
  std::vector<std::uint8_t> levels{0};  // Of each node.
  std::vector<part> children{};
  std::vector<leaf_row> rows{};

  std::span<const part> node(part index) const { return std::span(children).subspan(index * shape.fan(), shape.fan()); }
  std::span<const leaf_row> leaf(part index) const {
    return std::span(rows).subspan(index * shape.leaf_size(), shape.leaf_size());
  }
  /// Adds where each of a leaf's planes starts to the end of a list.
  void list_planes(part index, std::vector<const leaf_row*>& starts) const {
    for (std::size_t k = 0; k < shape.depth; ++k) starts.push_back(&leaf(index)[k * shape.rows()]);
  }

  std::size_t leaf_count() const { return rows.size() / shape.leaf_size(); }

  /// The first cell of the root, and of a child given its parent's.
  any_point corner() const {
    return shape.centre() - any_point::filled(shape.dimensions, coordinate{1} << (level - 1));
  }
  static any_point corner_of(std::size_t child, int child_level, any_point parent);

  /// The cells of a part, given its first.
  static any_region box_of(const any_point& corner, int level);

  /// A value for each node, worked out from the leaves up and once for each distinct part. `of_node` is given the
  /// node's level and its children's values. A blank part has `Value{}`.
  template <std::copyable Value, std::invocable<part> OfLeaf, std::invocable<int, std::span<const Value>> OfNode>
  std::vector<Value> fold(const OfLeaf& of_leaf, const OfNode& of_node) const {
    std::vector<Value> leaves(leaf_count());
    for (part index = 1; index < leaves.size(); ++index) leaves[index] = of_leaf(index);
    std::vector<Value> nodes(levels.size());
    std::vector<Value> inner(shape.fan());
    for (part index = 1; index < nodes.size(); ++index) {
      const std::vector<Value>& below = levels[index] == shape.leaf_level() + 1 ? leaves : nodes;
      for (std::size_t k = 0; k < inner.size(); ++k) inner[k] = below[node(index)[k]];
      nodes[index] = of_node(levels[index], inner);
    }
    return nodes;
  }

  friend bool operator==(const cell_tree&, const cell_tree&) = default;
};

/// Makes a tree from the leaves up.
class tree_builder {
 public:
  using part = cell_tree::part;

  explicit tree_builder(tree_shape shape);

  const cell_tree& parts() const { return tree_; }

  part leaf(std::span<const leaf_row> rows);
  part node(int level, std::span<const part> children);

  /// Adds another tree's parts, and gives the part of `level` that has that tree in its middle. The other tree may be
  /// lower, and may have fewer planes.
  part copy(const cell_tree& other, int level);

  /// The part one level higher that has this one in its middle.
  part surrounded(part middle, int level);

  cell_tree finish(part root, int level) &&;

 private:
  void append(std::vector<std::uint32_t>& list, std::span<const std::uint32_t> values);

  cell_tree tree_;
  reservation memory_;
  hash_index leaves_{"the tree of cells"};
  hash_index nodes_{"the tree of cells"};
};

}  // namespace topolife::detail
