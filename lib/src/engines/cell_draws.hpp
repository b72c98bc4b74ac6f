#pragma once

#include <topolife/detail/topology_data.hpp>

#include "base/random/draws.hpp"
#include "bits/plane.hpp"

namespace topolife::detail {

/// Makes a draw at every cell of a finite topology. It knows which groups the cells are in, and where in them.
class cell_draws {
 public:
  explicit cell_draws(const topology_data& topology);

  /// For each threshold, a plane in the topology's layout that is set where the draw is below it.
  planes below(const topology_data& topology, const draw_stream& stream, std::span<const std::uint64_t> thresholds,
               unsigned threads) const;

 private:
  static constexpr const char* purpose = "drawing at random for each cell";

  /// So many consecutive slots have their bits from this one on, among those of all the groups.
  struct piece {
    std::size_t bit;
    std::size_t count;
  };

  budgeted_vector<std::uint64_t> groups_{purpose};
  budgeted_vector<piece> pieces_{purpose};  // Those of each bit run, in the order in which a plane is written.
};

}  // namespace topolife::detail
