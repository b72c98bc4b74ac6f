#include "stores/cell_tree.hpp"

#include <algorithm>
#include <cassert>
#include <functional>
#include <string_view>

namespace topolife::detail {
namespace {

using part = cell_tree::part;

hash_index::short_hash hash_of_values(std::span<const std::uint32_t> values) {
  return hash_index::shorten(
      std::hash<std::string_view>{}({reinterpret_cast<const char*>(values.data()), values.size_bytes()}));
}

cell_tree blank_tree(tree_shape shape) {
  return {.shape = shape, .children = std::vector<part>(shape.fan()), .rows = std::vector<leaf_row>(shape.leaf_size())};
}

/// Copies what is under one part, depth first.
class renumbering {
 public:
  explicit renumbering(const cell_tree& from)
      : from_(from), to_(blank_tree(from.shape)), nodes_(from.levels.size()), leaves_(from.leaf_count()) {}

  cell_tree run(part root, int level) && {
    to_.root = visit(root, level);
    to_.level = level;
    return std::move(to_);
  }

 private:
  part visit(part index, int level) {
    part& known = level == from_.shape.leaf_level() ? leaves_[index] : nodes_[index];
    if (index == 0 || known != 0) return known;
    if (level == from_.shape.leaf_level()) {
      known = static_cast<part>(to_.leaf_count());
      std::ranges::copy(from_.leaf(index), std::back_inserter(to_.rows));
      return known;
    }
    std::vector<part> children;
    for (const part child : from_.node(index)) children.push_back(visit(child, level - 1));
    std::ranges::copy(children, std::back_inserter(to_.children));
    to_.levels.push_back(static_cast<std::uint8_t>(level));
    return known = static_cast<part>(to_.levels.size() - 1);
  }

  const cell_tree& from_;
  cell_tree to_;
  std::vector<part> nodes_;
  std::vector<part> leaves_;
};

}  // namespace

any_point tree_shape::centre() const { return dimensions == 2 ? any_point{0, 1} : any_point::filled(dimensions); }

any_point cell_tree::corner_of(std::size_t child, int child_level, any_point parent) {
  for (std::size_t axis = 0; axis < parent.size(); ++axis)
    parent[axis] += static_cast<coordinate>(child >> axis & 1) << child_level;
  return parent;
}

any_region cell_tree::box_of(const any_point& corner, int level) {
  return {corner, corner + any_point::filled(corner.size(), static_cast<coordinate>((std::uint64_t{1} << level) - 1))};
}

tree_builder::tree_builder(tree_shape shape) : tree_(blank_tree(shape)) {
  // Part 0, which is blank, is there already.
  const auto none = [](part /*known*/) { return false; };
  leaves_.find_or_add(hash_of_values(tree_.rows), none, [] {});
  nodes_.find_or_add(hash_of_values(tree_.children), none, [] {});
}

void tree_builder::append(std::vector<std::uint32_t>& list, std::span<const std::uint32_t> values) {
  // Three times over, for the moment when a list moves, and for the copy that `finish` makes.
  memory_.grow_to(3.0 * static_cast<double>((tree_.rows.size() + tree_.children.size()) * sizeof(part)),
                  "the tree of cells");
  list.insert(list.end(), values.begin(), values.end());
}

part tree_builder::leaf(std::span<const leaf_row> rows) {
  assert(rows.size() == tree_.shape.leaf_size());
  const auto is_wanted = [&](part known) { return std::ranges::equal(tree_.leaf(known), rows); };
  return leaves_.find_or_add(hash_of_values(rows), is_wanted, [&] { append(tree_.rows, rows); });
}

part tree_builder::node(int level, std::span<const part> children) {
  assert(children.size() == tree_.shape.fan() && level > tree_.shape.leaf_level());
  const auto is_wanted = [&](part known) {
    return (known == 0 || tree_.levels[known] == level) && std::ranges::equal(tree_.node(known), children);
  };
  return nodes_.find_or_add(hash_of_values(children), is_wanted, [&] {
    append(tree_.children, children);
    tree_.levels.push_back(static_cast<std::uint8_t>(level));
  });
}

part tree_builder::copy(const cell_tree& other, int level) {
  std::vector<leaf_row> rows(tree_.shape.leaf_size());
  const auto copy_leaf = [&](part index) {
    std::ranges::copy(other.leaf(index), rows.begin());
    return leaf(rows);
  };
  part root = other.fold<part>(copy_leaf, std::bind_front(&tree_builder::node, this))[other.root];
  for (int reached = other.level; reached < level; ++reached) root = surrounded(root, reached);
  return root;
}

part tree_builder::surrounded(part middle, int level) {
  const std::size_t fan = tree_.shape.fan();
  std::vector<part> children(fan);
  for (std::size_t k = 0; k < fan; ++k) {
    std::vector<part> inner(fan);
    inner[fan - 1 - k] = tree_.node(middle)[k];
    children[k] = node(level, inner);
  }
  return node(level + 1, children);
}

cell_tree tree_builder::finish(part root, int level) && {
  const std::size_t fan = tree_.shape.fan();
  for (; level > tree_.shape.leaf_level() + 1; --level) {
    std::vector<part> inner(fan);
    for (std::size_t k = 0; k < fan; ++k) inner[k] = tree_.node(tree_.node(root)[k])[fan - 1 - k];
    const part middle = node(level - 1, inner);
    if (surrounded(middle, level - 1) != root) break;
    root = middle;
  }
  return renumbering(tree_).run(root, level);
}

}  // namespace topolife::detail
