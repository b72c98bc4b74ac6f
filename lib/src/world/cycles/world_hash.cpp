// A hash that does not depend on how a world is held. Where cells are points, each plane of the states is read as a
// polynomial with a variable for each axis. The hash of any piece is then that of the same piece at the origin, times
// the weight of its corner, so rows of bits and a tree's distinct parts add up to the same number.

#include "world/cycles/world_hash.hpp"

#include "stores/tree_store.hpp"
#include "topology/geometry.hpp"
#include "world/values/widths.hpp"

#include <bit>
#include <numeric>

namespace topolife::detail {
namespace {

using hash_value = std::uint64_t;

/// Odd, so that it has a power for every coordinate, negative ones too.
constexpr hash_value variable_of(std::size_t axis) { return (mix(golden_ratio * (axis + 1)) & ~hash_value{7}) | 5; }

hash_value weight_of(std::span<const coordinate> place) {
  hash_value weight = 1;
  for (std::size_t axis = 0; axis < place.size(); ++axis) {
    hash_value square = variable_of(axis);
    for (auto exponent = static_cast<hash_value>(place[axis]); exponent != 0; exponent >>= 1, square *= square) {
      weight *= (exponent & 1) != 0 ? square : 1;
    }
  }
  return weight;
}

hash_value hash_of_row(std::size_t plane, word cells) {
  static constexpr auto powers = [] {
    std::array<hash_value, word_bits> table{1};
    for (std::size_t x = 1; x < word_bits; ++x) table[x] = table[x - 1] * variable_of(0);
    return table;
  }();
  hash_value sum = 0;
  for (; cells != 0; cells &= cells - 1) sum += powers[static_cast<std::size_t>(std::countr_zero(cells))];
  return sum * variable_of(max_dimensions + plane);
}

hash_value hash_of_tree(const cell_tree& tree) {
  const any_point zero = any_point::filled(tree.shape.dimensions);
  std::vector<hash_value> row_weights;
  for_each_row(cell_tree::box_of(zero, tree.shape.leaf_level()),
               [&](const any_point& start) { row_weights.push_back(weight_of(start)); });

  const auto of_leaf = [&](cell_tree::part leaf) {
    hash_value sum = 0;
    for (std::size_t row = 0; row < tree.shape.leaf_size(); ++row)
      sum += hash_of_row(row / row_weights.size(), tree.leaf(leaf)[row]) * row_weights[row % row_weights.size()];
    return sum;
  };
  std::vector<hash_value> child_weights;  // For each level, those of its children's corners.
  for (int level = 0; level < tree.level; ++level) {
    for (std::size_t k = 0; k < tree.shape.fan(); ++k)
      child_weights.push_back(weight_of(cell_tree::corner_of(k, level, zero)));
  }
  const auto of_node = [&](int level, std::span<const hash_value> children) {
    const hash_value* const weights = &child_weights[static_cast<std::size_t>(level - 1) * children.size()];
    return std::inner_product(children.begin(), children.end(), weights, hash_value{0});
  };
  return tree.fold<hash_value>(of_leaf, of_node)[tree.root] * weight_of(tree.corner());
}

}  // namespace

std::uint64_t hash_from(const store& source, const any_point& origin) {
  hash_value sum = 0;
  if (const auto* const tree = source.held_as<tree_store>()) {
    sum = hash_of_tree(tree->tree());
  } else if (const std::optional<lattice>& grid = source.topology()->lattice) {
    // A row is usually just after the last, and the weight of a short step is quick to find.
    any_point last = any_point::filled(grid->dimensions());
    hash_value weight = 1;
    source.for_each_bit_row([&](const any_point& start, std::size_t plane, word cells) {
      if (cells == 0) return;
      weight *= weight_of(start - std::exchange(last, start));
      sum += hash_of_row(plane, cells) * weight;
    });
  } else {
    source.for_each([&sum](const any_cell& cell, any_state state) {
      const hash_value weight =
          cell.coordinates().empty() ? mix(cell_access::hash(cell) + 1) : weight_of(cell.coordinates());
      for (std::size_t plane = 0; state >> plane != 0; ++plane)
        sum += hash_of_row(plane, word{state} >> plane & 1) * weight;
    });
  }
  return mix((sum * weight_of(-origin)) + source.background());
}

std::uint64_t hash_of(const world_data& world) {
  if (const store_ptr bytes = narrowed_if_fitting(world.cells)) return hash_from(*bytes, {});
  const value_store& values = *world.cells->values();
  hash_value sum = values.type().hash(values.usual().data());
  values.for_each_value([&](const any_cell& cell, const any_state* state) {
    sum += mix(mix(cell_access::hash(cell)) + values.type().hash(state));
  });
  return sum;
}

}  // namespace topolife::detail
