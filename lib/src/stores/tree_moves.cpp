#include "stores/tree_moves.hpp"

#include "base/threads/interruption.hpp"
#include "bits/plane.hpp"

#include <algorithm>
#include <bit>
#include <map>

namespace topolife::detail {
namespace {

using tree_part = cell_tree::part;

/// Remembers a part for each key, within the memory budget.
template <std::totally_ordered Key>
class part_memo {
 public:
  template <std::invocable Make>
  tree_part get(const Key& key, const Make& make) {
    if (const auto known = parts_.find(key); known != parts_.end()) return known->second;
    heed_interruption();
    memory_.grow_to(static_cast<double>(parts_.size() * (sizeof(Key) + 48)), "the tree of cells");
    const tree_part made = make();
    return parts_[key] = made;
  }

 private:
  std::map<Key, tree_part> parts_;
  reservation memory_;
};

/// For each point of a cube of this side, where the map's turn about the cube's own middle takes it.
std::vector<std::size_t> turned_places(const lattice_map& map, coordinate side) {
  const any_region cube = box_of_size(any_point::filled(map.period.size(), side));
  std::vector<std::size_t> places;
  for_each_point(cube, [&](const any_point& p) {
    any_point image = p;
    for (std::size_t from = 0; from < p.size(); ++from) {
      for (std::size_t to = 0; to < p.size(); ++to) {
        if (map.steps[from][to] != 0) image[to] = map.steps[from][to] > 0 ? p[from] : side - 1 - p[from];
      }
    }
    places.push_back(index_in(cube, image));
  });
  return places;
}

/// Turning about the root's middle turns each part about its own, and exchanges the children of each node.
tree_part copy_turned(const cell_tree& tree, const lattice_map& map, tree_builder& builder) {
  const std::size_t side = tree.shape.leaf_side();
  const std::vector<std::size_t> cells = turned_places(map, static_cast<coordinate>(side));
  const auto turn_leaf = [&](tree_part leaf) {
    std::vector<leaf_row> rows(tree.shape.leaf_size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const std::size_t in_plane = row % tree.shape.rows();
      for (leaf_row bits = tree.leaf(leaf)[row]; bits != 0; bits &= bits - 1) {
        const std::size_t to = cells[(in_plane * side) + static_cast<std::size_t>(std::countr_zero(bits))];
        rows[row - in_plane + (to / side)] |= leaf_row{1} << to % side;
      }
    }
    return builder.leaf(rows);
  };
  const std::vector<std::size_t> corners = turned_places(map, 2);
  std::vector<tree_part> exchanged(corners.size());
  const auto turn_node = [&](int level, std::span<const tree_part> children) {
    for (std::size_t k = 0; k < corners.size(); ++k) exchanged[corners[k]] = children[k];
    return builder.node(level, exchanged);
  };
  return tree.fold<tree_part>(turn_leaf, turn_node)[tree.root];
}

/// A part of the translated tree straddles 2^d parts of the first, and at any one level it always does so at the same
/// offset. So each distinct *window* of 2^d parts gives one part.
class tree_shifter {
 public:
  using window = std::array<tree_part, std::size_t{1} << most_tree_dimensions>;

  tree_shifter(const cell_tree& source, const any_point& offset)
      : source_(source), offset_(offset), builder_(source.shape) {}

  cell_tree run(tree_part root, int level) && {
    window top{};
    std::ranges::copy(source_.node(root), top.begin());
    const tree_part made = shift(top, level - 1);
    return std::move(builder_).finish(made, level - 1);
  }

 private:
  std::size_t offset_along(std::size_t axis, int level) const {
    return static_cast<std::size_t>(offset_[axis]) & ((std::size_t{1} << level) - 1);
  }

  tree_part shift(const window& parts, int level) {
    if (parts == window{}) return 0;
    return known_.get({parts, level}, [&] {
      return level == source_.shape.leaf_level() ? shift_leaves(parts) : shift_nodes(parts, level);
    });
  }

  tree_part shift_nodes(const window& parts, int level) {
    std::vector<tree_part> children(source_.shape.fan());
    for (std::size_t k = 0; k < children.size(); ++k) {
      window below{};
      for (std::size_t j = 0; j < children.size(); ++j) {
        std::size_t parent = 0;
        std::size_t child = 0;
        for (std::size_t axis = 0; axis < source_.shape.dimensions; ++axis) {
          const std::size_t quarter = (k >> axis & 1) + (j >> axis & 1) + (offset_along(axis, level) >> (level - 1));
          parent |= quarter / 2 << axis;
          child |= quarter % 2 << axis;
        }
        below[j] = source_.node(parts[parent])[child];
      }
      children[k] = shift(below, level - 1);
    }
    return builder_.node(level, children);
  }

  tree_part shift_leaves(const window& parts) {
    const tree_shape& shape = source_.shape;
    const std::size_t side = shape.leaf_side();
    std::vector<leaf_row> rows(shape.leaf_size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
      std::size_t left = 0;
      std::size_t source_row = row - (row % shape.rows());
      for (std::size_t axis = 1, pitch = 1; axis < shape.dimensions; ++axis, pitch *= side) {
        const std::size_t place = (row % shape.rows() / pitch % side) + offset_along(axis, shape.leaf_level());
        left |= place / side << axis;
        source_row += place % side * pitch;
      }
      const word both = source_.leaf(parts[left])[source_row] | word{source_.leaf(parts[left + 1])[source_row]} << side;
      rows[row] = static_cast<leaf_row>(both >> offset_along(0, shape.leaf_level()) & lowest_bits(side));
    }
    return builder_.leaf(rows);
  }

  const cell_tree& source_;
  any_point offset_;
  tree_builder builder_;
  part_memo<std::pair<window, int>> known_;
};

/// Corners are counted from the part's own, so that the many parts along a side of the box are one.
tree_part part_of_box(tree_builder& builder, part_memo<std::tuple<int, any_point, any_point>>& known,
                      const any_region& box, int level) {
  const tree_shape& shape = builder.parts().shape;
  const any_point zero = any_point::filled(shape.dimensions);
  const any_region whole = cell_tree::box_of(zero, level);
  const any_region inside = overlap(box, whole);
  if (!std::ranges::equal(inside.min, inside.max, std::less_equal{})) return 0;
  return known.get({level, inside.min, inside.max}, [&] {
    if (level == shape.leaf_level()) {
      std::vector<leaf_row> rows(shape.rows());
      for_each_row(inside, [&](const any_point& start) {
        rows[index_in(whole, start) / shape.leaf_side()] =
            static_cast<leaf_row>(lowest_bits(static_cast<std::size_t>(length_along(inside, 0))) << start[0]);
      });
      return builder.leaf(rows);
    }
    std::vector<tree_part> children(shape.fan());
    for (std::size_t k = 0; k < children.size(); ++k) {
      const any_point corner = cell_tree::corner_of(k, level - 1, zero);
      children[k] = part_of_box(builder, known, {inside.min - corner, inside.max - corner}, level - 1);
    }
    return builder.node(level, children);
  });
}

}  // namespace

bool suits_tree_motion(const lattice_map& map) {
  const auto is_along_axis = [](const any_point& step) {
    return std::count(step.begin(), step.end(), 0) + 1 == std::ssize(step);
  };
  return map.is_affine() && std::ranges::all_of(map.steps, is_along_axis);
}

cell_tree moved_tree(const cell_tree& tree, const lattice_map& map) {
  tree_builder turned(tree.shape);
  tree_part root = copy_turned(tree, map, turned);
  for (int level = tree.level; level <= tree_shape::highest_level; ++level) root = turned.surrounded(root, level);

  // That turn was about the point where the root's children meet, so follow one cell to see what is left to do.
  const any_point centre = tree.shape.centre();
  const any_region pair = box_at(centre - any_point::filled(centre.size(), 1), any_point::filled(centre.size(), 2));
  const any_point by = map(centre) - point_at(pair, turned_places(map, 2).back());
  const any_point quarter = any_point::filled(centre.size(), coordinate{1} << (tree_shape::highest_level - 1));
  return tree_shifter(turned.parts(), quarter - by).run(root, tree_shape::highest_level + 1);
}

cell_tree tree_of_box(const any_region& box) {
  const cell_tree whole{.shape = {box.min.size(), 1}, .level = tree_shape::highest_level};
  tree_builder builder(whole.shape);
  part_memo<std::tuple<int, any_point, any_point>> known;
  const tree_part root = part_of_box(builder, known, {box.min - whole.corner(), box.max - whole.corner()}, whole.level);
  return std::move(builder).finish(root, whole.level);
}

}  // namespace topolife::detail
