#pragma once

#include "rule/tabulation.hpp"
#include "topology/geometry.hpp"

namespace topolife::detail {

/// Where a stencil has classes of cell, or a rule repeats in space or time, two blocks with the same states may have
/// different futures. A block's *phase* says where and when it is in that pattern, and blocks of one phase behave
/// alike.
class block_phases {
 public:
  using phase = std::uint32_t;

  /// Nothing if the rule follows no such pattern, as when it draws at random.
  static std::optional<block_phases> under(const lattice& grid, const decision_graph& graph);

  /// One period, in space and in time.
  const any_region& places() const { return places_; }
  std::int64_t generations() const { return generations_; }

  /// Whether all blocks that lie a multiple of `pitch` apart along each axis have one phase at any one time.
  bool is_constant(const any_point& pitch) const { return within_period(pitch, period_) == places_.min; }

  phase of(const any_point& corner, std::int64_t generation = 0) const;

  /// The first cell, and the generation, of some block that has this phase.
  any_point corner_of(phase which) const { return point_at(places_, which / static_cast<phase>(generations_)); }
  std::int64_t generation_of(phase which) const { return which % generations_; }

  phase moved(phase from, const any_point& by, std::int64_t steps = 0) const {
    return of(corner_of(from) + by, generation_of(from) + steps);
  }

  /// A move of 2^`exponent` along each axis, less whole periods. The exponent may pass 63.
  any_point power_of_two(int exponent) const;

 private:
  block_phases(const any_point& period, std::int64_t generations)
      : period_(period), places_(box_of_size(period)), generations_(generations) {}

  any_point period_;
  any_region places_;
  std::int64_t generations_;
};

}  // namespace topolife::detail
