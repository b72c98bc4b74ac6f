#pragma once

#include <topolife/cycle.hpp>
#include <topolife/evolve.hpp>

#include <cstdint>

namespace topolife {
namespace detail {

/// The steps of `task` are the limit.
world_data first_still_world(const world_data& start, const evolution& task, const state_type& type);

struct settling {
  template <regular_cell Cell, cell_state State>
  world<Cell, State> operator()(const world<Cell, State>& start, const evolution& task) const {
    return access::face<world<Cell, State>>(first_still_world(access::data(start), task, state_type_of<State>()));
  }
};

}  // namespace detail

/// The function from a world to the first, from it onward, that one step of the rule leaves as it is. It throws a
/// `limit_error` if that is more than `limit` generations away. A run that is stopped gives the world it has reached.
/// It takes up to half as many steps again as `evolve` would. A rule that takes the moment is compared after each
/// step, and may yet change the result in a later generation.
template <life_rule Rule>
[[nodiscard]] detail::step_for<detail::settling, Rule> until_still(Rule rule, std::int64_t limit = default_cycle_limit,
                                                                   evolve_options options = {}) {
  return detail::step_for<detail::settling, Rule>({any_rule(std::move(rule)), limit, std::move(options)});
}

}  // namespace topolife
