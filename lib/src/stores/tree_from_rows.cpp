// From any store to a tree: its rows of bits are cut into leaves, which are then gathered a level at a time.

#include "base/threads/interruption.hpp"
#include "bits/intern_table.hpp"
#include "stores/tree_store.hpp"

#include <algorithm>
#include <ranges>

namespace topolife::detail {
namespace {

/// A part's place among those of its level, counted from the tree's centre.
using tree_place = std::array<coordinate, most_tree_dimensions>;

/// The parts of one level while they are being filled in: so many values for each place that has any.
class level_draft {
 public:
  explicit level_draft(std::size_t values_each) : size_(values_each), parts_(key_size, key_size + values_each) {}

  std::uint32_t size() const { return static_cast<std::uint32_t>(parts_.size()); }
  std::span<std::uint32_t> operator[](std::uint32_t number) const { return {parts_[number] + key_size, size_}; }
  std::span<std::uint32_t> at(const tree_place& place) {
    return (*this)[parts_.find_or_add(std::bit_cast<key>(place).data())];
  }
  tree_place place(std::uint32_t number) const {
    return std::bit_cast<tree_place>(*reinterpret_cast<const key*>(parts_[number]));
  }

 private:
  static constexpr std::size_t key_size = sizeof(tree_place) / sizeof(std::uint32_t);
  using key = std::array<std::uint32_t, key_size>;

  std::size_t size_;
  intern_table parts_;
};

level_draft cut_into_leaves(const store& cells, const tree_shape& shape, const any_point& offset) {
  level_draft leaves(shape.leaf_size());
  const any_point centre = shape.centre() + offset;
  const auto side = static_cast<coordinate>(shape.leaf_side());
  cells.for_each_bit_row([&](const any_point& start, std::size_t plane, word bits) {
    heed_interruption();
    tree_place place{};
    coordinate row = 0;
    for (std::size_t axis = shape.dimensions; axis-- > 1;) {
      const coordinate along = (axis < start.size() ? start[axis] : 0) - centre[axis];
      place[axis] = along >> shape.leaf_level();
      row = (row * side) + (along & (side - 1));
    }
    for (coordinate x = start[0] - centre[0]; bits != 0;) {
      const coordinate count = side - (x & (side - 1));
      place[0] = x >> shape.leaf_level();
      if (const word here = bits & ((word{1} << count) - 1); here != 0) {
        leaves.at(place)[(plane * shape.rows()) + static_cast<std::size_t>(row)] |=
            static_cast<leaf_row>(here << (side - count));
      }
      bits >>= count;
      x += count;
    }
  });
  return leaves;
}

}  // namespace

cell_tree tree_of(const store& cells, const any_point& offset) {
  tree_shape shape{offset.size(), 1};
  while (cells.state_beyond(1 << shape.depth)) ++shape.depth;
  tree_builder builder(shape);
  level_draft below = cut_into_leaves(cells, shape, offset);
  const auto touches_centre = [](const tree_place& place) {
    return std::ranges::min(place) >= -1 && std::ranges::max(place) <= 0;
  };
  for (int level = shape.leaf_level();; ++level) {
    // The root straddles the centre, where every other part is aligned to it.
    const auto numbers = std::views::iota(0U, below.size());
    const coordinate shift =
        std::ranges::all_of(numbers, touches_centre, std::bind_front(&level_draft::place, &below)) ? 1 : 0;
    level_draft above(shape.fan());
    for (const std::uint32_t number : numbers) {
      tree_place parent{};
      std::size_t k = 0;
      for (std::size_t axis = 0; axis < shape.dimensions; ++axis) {
        parent[axis] = (below.place(number)[axis] + shift) >> 1;
        k |= static_cast<std::size_t>((below.place(number)[axis] + shift) & 1) << axis;
      }
      above.at(parent)[k] =
          level == shape.leaf_level() ? builder.leaf(below[number]) : builder.node(level, below[number]);
    }
    if (shift != 0) {
      const cell_tree::part root = builder.node(level + 1, above.at({}));
      return std::move(builder).finish(root, level + 1);
    }
    below = std::move(above);
  }
}

std::shared_ptr<const tree_store> as_tree(const store_ptr& cells) {
  if (const auto* tree = cells->held_as<tree_store>()) return {cells, tree};
  cell_tree tree = tree_of(*cells, any_point::filled(cells->topology()->lattice->dimensions()));
  const int states = 1 << tree.shape.depth;
  return std::make_shared<const tree_store>(cells->topology(), std::move(tree), cells->background(), states);
}

}  // namespace topolife::detail
