#pragma once

#include <topolife/cycle.hpp>
#include <topolife/evolve.hpp>

#include <cstdint>

namespace topolife {
namespace detail {

/// The steps of `task` are the limit.
world_data first_still_world(const world_data& start, const evolution& task, bool is_boolean);

template <class RuleState>
class still_finder : public step_base {
 public:
  explicit still_finder(evolution task) : task_(std::move(task)) {}

  template <regular_cell Cell, state_for_rule<RuleState> State>
  world<Cell, State> operator()(const world<Cell, State>& start) const {
    return access::face<world<Cell, State>>(first_still_world(access::data(start), task_, std::same_as<State, bool>));
  }

  template <regular_cell Cell, state_for_rule<RuleState> State>
  friend world<Cell, State> operator|(const world<Cell, State>& start, const still_finder& step) {
    return step(start);
  }

  // clang-format off
  template <regular_cell Cell, not_a_state_for_rule<RuleState> State>
  world<Cell, State> operator()(const world<Cell, State>&) const = delete;  // A state_for_rule is of the type that the rule takes: convert with as<State>(world).
  template <regular_cell Cell, not_a_state_for_rule<RuleState> State>
  friend world<Cell, State> operator|(const world<Cell, State>&, const still_finder&) = delete;  // A state_for_rule is of the type that the rule takes: convert with as<State>(world).
  // clang-format on

 private:
  evolution task_;
};

template <life_rule Rule>
using still_finder_for = still_finder<typename rule_state<Rule>::type>;

}  // namespace detail

/// The function from a world to the first, from it onward, that one step of the rule leaves as it is. It throws a
/// `limit_error` if that is more than `limit` generations away. A run that is stopped gives the world it has reached.
/// It takes up to half as many steps again as `evolve` would. A rule that takes the moment is compared after each
/// step, and may yet change the result in a later generation.
template <life_rule Rule>
[[nodiscard]] detail::still_finder_for<Rule> until_still(Rule rule, std::int64_t limit = default_cycle_limit,
                                                         evolve_options options = {}) {
  return detail::still_finder_for<Rule>({any_rule(std::move(rule)), limit, std::move(options)});
}

}  // namespace topolife
