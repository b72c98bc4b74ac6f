#pragma once

#include "topology/geometry.hpp"

namespace topolife::detail {

/// Where a stencil has classes of cell, two blocks with the same states may have different futures. A block's *phase*
/// says where it lies in the pattern of classes, and blocks of one phase do behave alike.
class block_phases {
 public:
  using phase = std::uint32_t;

  explicit block_phases(const lattice& grid)
      : period_(grid.stencil().classes() > 1 ? period_of(grid.stencil(), grid.dimensions())
                                             : any_point::filled(grid.dimensions(), 1)),
        places_(box_of_size(period_)) {}

  const any_region& places() const { return places_; }

  /// Whether all blocks that lie a multiple of `pitch` apart along each axis have one phase.
  bool is_constant(const any_point& pitch) const { return within_period(pitch, period_) == places_.min; }

  phase of(const any_point& corner) const {
    return static_cast<phase>(index_in(places_, within_period(corner, period_)));
  }

  /// The first cell of some block that has this phase.
  any_point corner_of(phase which) const { return point_at(places_, which); }

  phase moved(phase from, const any_point& by) const { return of(corner_of(from) + by); }

 private:
  any_point period_;
  any_region places_;
};

}  // namespace topolife::detail
