#include "tube.hpp"

#include "base/arithmetic.hpp"
#include "topology/geometry.hpp"

#include <algorithm>

namespace topolife::detail {

std::optional<tube> tube::of(const habitat& home) {
  const std::optional<lattice>& grid = home.topology().lattice();
  if (!grid || home.topology().is_finite()) return std::nullopt;
  for (std::size_t number = 0; number < grid->dimensions(); ++number) {
    if (grid->axes()[number].ends == gluing::unbounded && (is_flipped(*grid, number) || is_shifted(*grid, number)))
      return std::nullopt;
  }
  const std::optional<any_point> period = period_in_space(*grid, home.rule());
  return period ? std::optional(tube(home, *period)) : std::nullopt;
}

tube::tube(const habitat& home, const any_point& period) : home_(home), period_(period), apart_(period), ships_(home) {
  const lattice& grid = *home.topology().lattice();
  for (std::size_t number = 0; const axis& along : grid.axes()) {
    if (along.ends == gluing::unbounded) {
      apart_[number] = 2 * grid.stencil().reach(number);
    } else {
      period_[number] = 0;
      apart_[number] = along.length;
      cross_section_ *= static_cast<double>(along.length);
    }
    ++number;
  }
}

any_point tube::offset_of(const cell_list& cells) const {
  any_point offset(cells.front().cell.coordinates());
  for (std::size_t axis = 0; axis < offset.size(); ++axis)
    offset[axis] = period_[axis] == 0 ? 0 : offset[axis] - floor_mod(offset[axis], period_[axis]);
  return offset;
}

std::unique_ptr<stride_run> tube::make_run(tiled_run::world_step step) const {
  return make_run_with_flights(home_, ships_, tiled_run::of(home_.topology(), home_.rule(), std::move(step)),
                               any_point::filled(period_.size()));
}

bool tube::is_bound_for_wall(const orbit& ship) const {
  const std::vector<axis>& axes = home_.topology().lattice()->axes();
  for (std::size_t number = 0; number < ship.shift.size(); ++number) {
    if (axes[number].ends == gluing::open && ship.shift[number] != 0) return true;
  }
  return false;
}

/// A lap passes each place of the cross-section once at most, or twice where a seam mirrors it.
std::optional<orbit> tube::lap_of(const orbit& ship) const {
  constexpr double most_cells_followed = 1 << 16;
  const std::size_t largest = std::ranges::max(ship.phases, {}, &cell_list::size).size();
  const double longest = 2 * cross_section_ * static_cast<double>(ship.period);
  if (longest * static_cast<double>(largest) > most_cells_followed || is_bound_for_wall(ship)) return std::nullopt;

  const cell_list& first = ship.phases.front();
  orbit lap{.generation = ship.generation, .phases = {first}, .moves = true};
  while (static_cast<double>(lap.period) < longest) {
    const cell_list& now = lap.phases.emplace_back(home_.next(lap.phases.back(), ship.generation + lap.period));
    ++lap.period;
    if (now.empty() || now.size() > largest) break;
    if (lap.period % ship.period != 0) continue;
    lap.shift = offset_of(now) - offset_of(first);
    if (shifted_list(first, lap.shift) == now) return lap;
  }
  return std::nullopt;
}

std::shared_ptr<const endless_course> tube::course_of(const orbit& ship) {
  if (const std::optional<fleet::sighting> known = ships_.recognise(ship.phases.front(), ship.generation)) {
    const fleet::ship& kind = *known->kind;
    const any_region range{kind.range.min + known->offset, kind.range.max + known->offset};
    return std::make_shared<const endless_course>(range, kind.shift, std::ssize(kind.phases));
  }
  const std::optional<orbit> lap = lap_of(ship);
  if (!lap) return nullptr;
  ships_.add(*lap);
  return std::make_shared<const endless_course>(box_of_list(footprint_of(lap->phases)), lap->shift, lap->period);
}

}  // namespace topolife::detail
