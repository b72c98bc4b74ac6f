#pragma once

#include <topolife/detail/topology_data.hpp>

#include <deque>

namespace topolife::detail {

/// The cells of a finite topology, grouped so that a loop over one group does the same thing for every cell.
struct cell_groups {
  static constexpr const char* purpose = "grouping the topology's cells";

  /// Consecutive slots whose neighbours all lie at the same distances, as along the inside of a grid's row.
  struct run {
    any_cell first;
    std::size_t slot;
    std::size_t length;
    const std::vector<std::ptrdiff_t>* steps;
  };

  /// Any other cells that have the same degree and, on a lattice, neighbours in the same directions.
  struct batch {
    any_cell example;
    std::size_t degree;
    budgeted_vector<std::uint32_t> slots{purpose};
    /// The neighbours of the first cell, then those of the next.
    budgeted_vector<std::uint32_t> links{purpose};
  };

  budgeted_vector<run> runs{purpose};
  std::vector<batch> batches;
  std::deque<std::vector<std::ptrdiff_t>> step_lists;  // What the runs point to.
};

/// Kept with the topology.
std::shared_ptr<const cell_groups> cell_groups_of(const topology_data& topology);

}  // namespace topolife::detail
