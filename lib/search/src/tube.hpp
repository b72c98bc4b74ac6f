#pragma once

#include "flights.hpp"

namespace topolife::detail {

/// A lattice that is endless along some axes and bounded along the others. A shape behaves alike wherever it slides to
/// along the first. So a ship that comes back to its own place across the tube, after a *lap*, goes on for ever.
class tube {
 public:
  /// Nothing for any other topology, or if a seam moves cells along an endless axis.
  static std::optional<tube> of(const habitat& home);

  any_point offset_of(const cell_list& cells) const;
  const any_point& nearness() const { return apart_; }

  /// Null if the ship comes to grief, or its lap would take too long to follow.
  std::shared_ptr<const endless_course> course_of(const orbit& ship);

  /// It takes out the ships whose courses have been found.
  std::unique_ptr<stride_run> make_run(tiled_run::world_step step) const;

 private:
  tube(const habitat& home, const any_point& period);

  bool is_bound_for_wall(const orbit& ship) const;
  std::optional<orbit> lap_of(const orbit& ship) const;

  const habitat& home_;
  any_point period_;  // Zero along a bounded axis.
  any_point apart_;
  double cross_section_ = 1;
  fleet ships_;
};

}  // namespace topolife::detail
