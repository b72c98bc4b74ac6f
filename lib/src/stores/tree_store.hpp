#pragma once

#include "base/threads/once.hpp"
#include "stores/cell_tree.hpp"
#include "stores/store.hpp"

namespace topolife::detail {

/// A world on a lattice with no bounds, as a tree. Only listing its cells expands it.
class tree_store final : public store {
 public:
  tree_store(topology_ptr topology, cell_tree tree, any_state background, int states);

  const cell_tree& tree() const { return tree_; }

  /// No state reaches this.
  int states() const { return states_; }
  /// It stops at 2^63, where `population` would throw.
  double rough_population() const { return static_cast<double>(summary().population); }

  any_state at(const any_cell& cell) const override;
  std::vector<any_state> within(const any_region& window) const override;
  any_state background() const override { return background_; }
  std::int64_t population() const override;
  void for_each(const cell_visitor& visit) const override;
  std::optional<any_region> bounds() const override;
  void for_each_bit_row(const bit_row_visitor& visit) const override;
  double cells_held() const override {
    return summary().leaves * static_cast<double>(tree_.shape.rows() * tree_.shape.leaf_side());
  }
  void count_into(block_counts& counts) const override;
  std::optional<any_state> state_beyond(int states) const override;
  bool equals(const store& other) const override;
  store_ptr with(std::span<const placed_state> changes) const override;

 private:
  /// Of one part, with places counted from its first cell.
  struct part_summary {
    std::uint64_t population = 0;  // It stops at 2^63.
    double leaves = 0;
    std::array<coordinate, most_tree_dimensions> first{};
    std::array<coordinate, most_tree_dimensions> last{};

    void add(const part_summary& inner, std::span<const coordinate> offset);

    /// The box around the part's cells, when the part starts at `corner`.
    any_region bounds(const any_point& corner) const;
  };
  const part_summary& summary() const;
  std::vector<part_summary> summarise_nodes() const;
  part_summary summarise_leaf(cell_tree::part index) const;
  leaf_row occupied(cell_tree::part leaf, std::size_t row) const;

  any_state state_in(std::span<const leaf_row> leaf, std::size_t row, std::size_t x) const;

  cell_tree tree_;
  reservation memory_;
  any_state background_;
  int states_;
  once<part_summary> summary_;
};

/// The tree of a listable world on a lattice, moved by minus `offset`. That may have more axes than the lattice.
cell_tree tree_of(const store& cells, const any_point& offset);

/// `cells`, which must be listable and on such a lattice, itself if it is a tree already.
std::shared_ptr<const tree_store> as_tree(const store_ptr& cells);

}  // namespace topolife::detail
