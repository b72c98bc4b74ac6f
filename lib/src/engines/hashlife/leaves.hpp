#pragma once

#include "engines/tiles/block_phases.hpp"
#include "rule/tabulation.hpp"
#include "stores/cell_tree.hpp"

#include <array>
#include <concepts>
#include <span>

// HashLife's recursion ends at *leaves*, small cubes of cells that are stepped directly. Large leaves suit a rule that
// is cheap to run in bulk. Small ones suit a costly rule, since they recur more often and so are stepped less.
namespace topolife::detail {

/// A node or a leaf, by its number.
using part = std::uint32_t;

/// Tells a leaf's number from a node's, so that a node's children say what level it is.
inline constexpr part leaf_mark = part{1} << 31;

constexpr std::size_t power_of(std::size_t base, std::size_t exponent) {
  return exponent == 0 ? 1 : base * power_of(base, exponent - 1);
}

/// The place of `index` in a cube of side `side`, as a place in a cube of side `larger`.
constexpr std::size_t widened(std::size_t index, std::size_t side, std::size_t larger) {
  return index == 0 ? 0 : (index % side) + (larger * widened(index / side, side, larger));
}

/// The children of a node.
template <std::size_t Dimensions>
using family_in = std::array<part, std::size_t{1} << Dimensions>;

/// Where a leaf lies in a `cell_tree`'s, which may be larger: its first cell in a row, and its first row.
struct place_in_leaf {
  std::size_t x = 0;
  std::size_t row = 0;
};

/// All the leaves that a forest has met, each held once.
template <class T>
concept leaf_set =
    std::constructible_from<T, const lattice&, const decision_graph&> &&
    requires(T& leaves, const family_in<T::dimensions>& four, std::span<const family_in<T::dimensions>> many,
             std::span<part> parts, std::span<leaf_row> rows, block_phases::phase where) {
      { T::level } -> std::convertible_to<int>;
      // Null if they do not matter, and then every phase is 0.
      { leaves.phases() } -> std::same_as<const block_phases*>;
      // From and to the rows of a tree's leaf, whose states are exclusive-ored with a background. Missing planes are
      // zero.
      { leaves.cut(rows, place_in_leaf{}, any_state{}, where) } -> std::same_as<part>;
      leaves.paste(part{}, rows, place_in_leaf{}, any_state{});
      // The leaf in the middle of a node's children: now, and for each of many nodes 2^k generations on.
      { leaves.middle(four) } -> std::same_as<part>;
      leaves.find_futures(many, int{}, parts);
      { leaves.bytes() } -> std::same_as<std::size_t>;
      leaves.drop_index();
    };

}  // namespace topolife::detail
