#pragma once

#include <topolife/detail/topology_data.hpp>

#include "base/draws.hpp"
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

  /// Consecutive slots whose bits are consecutive among those of all the groups.
  struct slot_span {
    std::size_t slot;
    std::size_t bit;
    std::size_t count;
  };

  void add(std::size_t slot, std::uint64_t place, std::size_t count, hash_index& known);

  budgeted_vector<std::uint64_t> groups_{purpose};
  budgeted_vector<slot_span> spans_{purpose};
};

}  // namespace topolife::detail
