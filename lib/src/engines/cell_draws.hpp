#pragma once

#include <topolife/detail/topology_data.hpp>

#include "base/random/draws.hpp"
#include "bits/plane.hpp"

namespace topolife::detail {

/// Lists the groups of draws as they are met.
class draw_groups {
 public:
  explicit draw_groups(budgeted_vector<std::uint64_t>& groups) : groups_(groups) {}

  /// A cell's place among the cells of the groups in the list, given its place among all.
  std::size_t bit_of(std::uint64_t place);

 private:
  budgeted_vector<std::uint64_t>& groups_;
  hash_index index_{"the draws"};
};

/// Whether the layout of its planes has the cells in another order than that of their slots, and so of their draws.
bool is_shuffled(const topology_data& topology);

/// Makes a draw at every cell of a finite topology. It knows which groups the cells are in, and where in them.
class cell_draws {
 public:
  explicit cell_draws(const topology_data& topology);

  /// For each threshold, a plane in the topology's layout that is set where the draw is below it.
  planes below(const topology_data& topology, const draw_stream& stream, std::span<const std::uint64_t> thresholds,
               unsigned threads) const;

 private:
  planes below_by_bytes(const draw_stream& stream, std::span<const std::uint64_t> thresholds) const;

  static constexpr const char* purpose = "drawing at random for each cell";

  /// So many consecutive slots have their bits from this one on, among those of all the groups.
  struct piece {
    std::size_t bit;
    std::size_t count;
  };

  budgeted_vector<std::uint64_t> groups_{purpose};
  budgeted_vector<piece> pieces_{purpose};  // Those of each bit run, in the order in which a plane is written.
  budgeted_vector<std::size_t> draw_of_bit_{purpose};  // In their place, where the cells are shuffled.
};

}  // namespace topolife::detail
