#pragma once

#include <topolife/detail/cell_row.hpp>
#include <topolife/detail/topology_data.hpp>

#include "base/threads/once.hpp"
#include "stores/array_layout.hpp"

#include <deque>
#include <memory>
#include <vector>

namespace topolife::detail {

/// The cells of a finite topology, in rows for the loop. Each cell is in one.
class cell_groups {
 public:
  static constexpr const char* purpose = "grouping the topology's cells";

  /// Cells that have the same degree and, on a lattice, neighbours in the same directions.
  struct kind {
    std::size_t degree;
    /// The entries of a `direction_table`, on a lattice that has one.
    std::vector<std::int16_t> directions{};
    /// On a lattice that has them.
    std::vector<double> weights{};
  };

  /// A run, or else cells of one kind from anywhere.
  struct row {
    const kind* cells;
    any_cell first;
    std::size_t length;
    const array_link* links;
    bool is_run = false;
    /// Where its cells start in the array; or, unless they are side by side, where each is.
    array_link start = 0;
    const array_link* places = nullptr;
    /// Off a lattice's runs, the cells are listed, in the order of the rows. This is where its own start.
    std::size_t listed_from = 0;
    /// Off a lattice, those of each cell in turn.
    const double* weights = nullptr;
  };

  /// The groups that hold the draws of the listed cells, and the place of each cell among those.
  struct listed_draws {
    budgeted_vector<std::uint64_t> groups{purpose};
    budgeted_vector<std::size_t> places{purpose};
  };

  explicit cell_groups(const topology_data& topology);

  std::span<const row> rows() const { return rows_; }
  bool is_listed(const row& one) const { return !one.is_run || !topology_.lattice; }
  std::size_t slot_at(const row& one, std::size_t place) const;

  /// Sets what is the same for every rule.
  void describe(const row& one, row_shape& shape) const;

  // These are made when they are first needed.
  std::span<const any_cell> listed_cells() const;
  const listed_draws& draws() const;

  /// Off a lattice, each cell has directions of its own. They are made once a rule has looked in one.
  void find_directions() const;
  bool has_found_directions() const { return directions_.peek() != nullptr; }

 private:
  friend class grouper;

  /// The cells of one kind that are in no run.
  struct batch {
    budgeted_vector<array_link> places{purpose};
    budgeted_vector<array_link> links{purpose};
    budgeted_vector<double> weights{purpose};
  };

  template <std::invocable<const any_cell&> Visitor>
  void for_each_listed(const Visitor& visit) const;

  const topology_data& topology_;
  std::shared_ptr<const array_layout> layout_;
  direction_table table_;  // All but its entries.
  budgeted_vector<row> rows_{purpose};
  std::deque<kind> kinds_;
  std::deque<batch> batches_;  // For each kind.
  std::deque<std::vector<array_link>> links_of_runs_;
  reservation memory_;
  once<budgeted_vector<any_cell>> listed_cells_;
  once<listed_draws> draws_;
  once<budgeted_vector<std::int16_t>> directions_;
};

/// Kept with the topology.
std::shared_ptr<const cell_groups> cell_groups_of(const topology_data& topology);

}  // namespace topolife::detail
