// From tiles to a tree: their bits are cut into leaves, which are then gathered a level at a time.
#include "stores/tiled_store.hpp"
#include "stores/tree_store.hpp"
#include "topology/geometry.hpp"

#include <map>

namespace topolife::detail {
namespace {

using part = cell_tree::part;

/// A part's place among those of its level, counted from the tree's centre.
using tree_place = std::array<coordinate, most_tree_dimensions>;

class leaf_cutter {
 public:
  explicit leaf_cutter(const tree_shape& shape) : shape_(shape), centre_(shape.centre()) {}

  void add(const tile_set& tiles, std::size_t tile) {
    const auto side = static_cast<coordinate>(shape_.leaf_side());
    const any_point first = tiles.corner(tile) - centre_;
    const any_region box{first, first + tiles.sides() - any_point::filled(shape_.dimensions, 1)};
    for (coordinate x = floor_div(first[0], side) * side; x <= box.max[0]; x += side) {
      std::size_t row = 0;
      for_each_row(box, [&](const any_point& start) {
        for (std::size_t k = 0; k < shape_.depth; ++k) {
          const word bits = tiles.words(tile)[(k * tiles.rows()) + row];
          const word cells = (x < first[0] ? bits << (first[0] - x) : bits >> (x - first[0])) & ((word{1} << side) - 1);
          if (cells != 0) row_at(x, start)[k * shape_.rows()] |= static_cast<leaf_row>(cells);
        }
        ++row;
      });
    }
  }

  const std::map<tree_place, std::vector<leaf_row>>& leaves() const { return leaves_; }

 private:
  leaf_row* row_at(coordinate x, const any_point& cell) {
    tree_place wanted{x >> shape_.leaf_level()};
    std::size_t row = 0;
    for (std::size_t axis = shape_.dimensions; axis-- > 1;) {
      wanted[axis] = cell[axis] >> shape_.leaf_level();
      row = (row * shape_.leaf_side()) + (static_cast<std::size_t>(cell[axis]) % shape_.leaf_side());
    }
    if (last_ == nullptr || last_->first != wanted) {
      last_ = &*leaves_.try_emplace(wanted, shape_.leaf_size()).first;
      memory_.grow_to(static_cast<double>(leaves_.size() * ((shape_.leaf_size() * sizeof(leaf_row)) + 160)),
                      "the tree of cells");
    }
    return &last_->second[row];
  }

  tree_shape shape_;
  any_point centre_;
  reservation memory_;
  std::map<tree_place, std::vector<leaf_row>> leaves_;
  std::pair<const tree_place, std::vector<leaf_row>>* last_ = nullptr;
};

cell_tree tree_of(const tile_set& tiles) {
  const tree_shape shape{tiles.sides().size(), tiles.depth()};
  leaf_cutter cutter(shape);
  for (std::size_t tile = 0; tile < tiles.size(); ++tile) cutter.add(tiles, tile);
  tree_builder builder(shape);
  std::map<tree_place, part> parts;
  for (const auto& [where, rows] : cutter.leaves()) parts[where] = builder.leaf(rows);

  const auto touches_centre = [](const auto& entry) {
    return std::ranges::min(entry.first) >= -1 && std::ranges::max(entry.first) <= 0;
  };
  for (int level = shape.leaf_level() + 1;; ++level) {
    // The root straddles the centre, where every other part is aligned to it.
    const coordinate shift = std::ranges::all_of(parts, touches_centre) ? 1 : 0;
    std::map<tree_place, std::vector<part>> families;
    for (const auto& [where, index] : parts) {
      tree_place parent{};
      std::size_t k = 0;
      for (std::size_t axis = 0; axis < shape.dimensions; ++axis) {
        parent[axis] = (where[axis] + shift) >> 1;
        k |= static_cast<std::size_t>((where[axis] + shift) & 1) << axis;
      }
      families.try_emplace(parent, shape.fan()).first->second[k] = index;
    }
    parts.clear();
    for (const auto& [where, children] : families) parts[where] = builder.node(level, children);
    if (shift != 0) return std::move(builder).finish(parts[{}], level);
  }
}

}  // namespace

std::shared_ptr<const tree_store> as_tree(const store_ptr& cells) {
  if (auto tree = std::dynamic_pointer_cast<const tree_store>(cells)) return tree;
  const std::shared_ptr<const tiled_store> tiled = as_tiled(cells);
  return std::make_shared<const tree_store>(cells->topology(), tree_of(tiled->tiles()), cells->background(),
                                            1 << tiled->tiles().depth());
}

}  // namespace topolife::detail
