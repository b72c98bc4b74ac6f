#include "engines/tiles/block_phases.hpp"

#include <topolife/detail/cell_test.hpp>

#include "base/arithmetic.hpp"
#include "rule/rule_clock.hpp"

namespace topolife::detail {

std::optional<block_phases> block_phases::under(const lattice& grid, const decision_graph& graph) {
  constexpr double most_phases = 1 << 30;
  any_point period = grid.stencil().classes() > 1 ? period_of(grid.stencil(), grid.dimensions())
                                                  : any_point::filled(grid.dimensions(), 1);
  std::int64_t generations = 1;
  for (const question& asked : graph.questions) {
    if (asked.what == question::kind::chance) return std::nullopt;
    if (asked.what == question::kind::phase)
      generations = common_period(generations, static_cast<std::int64_t>(asked.subject));
    if (asked.what != question::kind::test) continue;
    if (asked.test->period.size() != period.size()) return std::nullopt;
    for (std::size_t axis = 0; axis < period.size(); ++axis)
      period[axis] = std::lcm(period[axis], asked.test->period[axis]);
  }
  if (generations == 0 || volume(box_of_size(period)) * static_cast<double>(generations) > most_phases)
    return std::nullopt;
  return block_phases(period, generations);
}

any_point block_phases::power_of_two(int exponent) const {
  constexpr int at_once = 30;
  any_point move = any_point::filled(period_.size(), 1);
  for (; exponent > 0; exponent -= at_once) move = within_period(move * (1 << std::min(exponent, at_once)), period_);
  return move;
}

block_phases::phase block_phases::of(const any_point& corner, std::int64_t generation) const {
  const auto place = static_cast<std::int64_t>(index_in(places_, within_period(corner, period_)));
  return static_cast<phase>((place * generations_) + floor_mod(generation, generations_));
}

}  // namespace topolife::detail
