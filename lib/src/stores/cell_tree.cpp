#include "stores/cell_tree.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

using part = cell_tree::part;

std::string key_of(int level, std::span<const std::uint32_t> values) {
  return std::string(reinterpret_cast<const char*>(values.data()), values.size_bytes()) + static_cast<char>(level);
}

bool is_blank(std::span<const std::uint32_t> values) {
  return std::ranges::all_of(values, [](std::uint32_t value) { return value == 0; });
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

tree_builder::tree_builder(tree_shape shape) : tree_(blank_tree(shape)) {}

part tree_builder::intern(std::string key, part fresh) {
  const std::size_t bytes = (4 * key.size()) + 64;
  const auto [entry, is_new] = known_.try_emplace(std::move(key), fresh);
  if (is_new) memory_.grow_to(bytes_ += static_cast<double>(bytes), "the tree of cells");
  return entry->second;
}

part tree_builder::leaf(std::span<const leaf_row> rows) {
  if (is_blank(rows)) return 0;
  const part index = intern(key_of(0, rows), static_cast<part>(tree_.leaf_count()));
  if (index == tree_.leaf_count()) tree_.rows.insert(tree_.rows.end(), rows.begin(), rows.end());
  return index;
}

part tree_builder::node(int level, std::span<const part> children) {
  if (is_blank(children)) return 0;
  const part index = intern(key_of(level, children), static_cast<part>(tree_.levels.size()));
  if (index == tree_.levels.size()) {
    tree_.children.insert(tree_.children.end(), children.begin(), children.end());
    tree_.levels.push_back(static_cast<std::uint8_t>(level));
  }
  return index;
}

part tree_builder::copy(const cell_tree& other,
                        const std::function<void(std::span<const leaf_row>, std::span<leaf_row>)>& convert) {
  std::vector<part> leaves(other.leaf_count());
  for (part index = 1; index < leaves.size(); ++index) {
    std::vector<leaf_row> rows(tree_.shape.leaf_size());
    convert(other.leaf(index), rows);
    leaves[index] = leaf(rows);
  }
  std::vector<part> nodes(other.levels.size());
  std::vector<part> children(other.shape.fan());
  for (part index = 1; index < nodes.size(); ++index) {
    const std::vector<part>& below = other.levels[index] == other.shape.leaf_level() + 1 ? leaves : nodes;
    std::ranges::transform(other.node(index), children.begin(), [&below](part child) { return below[child]; });
    nodes[index] = node(other.levels[index], children);
  }
  return nodes[other.root];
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
