#pragma once

#include <topolife/evolve.hpp>

#include <cstdint>
#include <optional>

namespace topolife {

struct cycle {
  /// The first generation that comes back.
  std::int64_t start = 0;
  std::int64_t period = 0;
  /// How far it has moved when it does. It is zero along bounded axes, and has no coordinates off a lattice.
  any_point shift{};

  friend bool operator==(const cycle&, const cycle&) = default;
};

inline constexpr std::int64_t default_cycle_limit = 1'000'000;

namespace detail {

using world_visitor = std::function<void(const world_data&)>;

/// After how many generations the rule is the same again. It is 0 once the rule has been seen to draw, or to ask for
/// the generation.
std::int64_t period_of(const any_rule& rule, const any_space& where);

/// `on_the_way` is shown each world that the search reaches, up to the limit, so that a search can be saved.
std::optional<cycle> find_cycle(const world_data& start, const evolution& task, std::int64_t limit,
                                const state_type& type, const world_visitor& on_the_way = {});

}  // namespace detail

/// The cycle that a world falls into, if its first repeat is at most `limit` generations away. Otherwise, or if the run
/// is stopped, nothing; and nothing for a rule that draws or asks for the generation, as that has no period.
/// A repeat is proved by comparing whole worlds.
template <life_rule Rule, regular_cell Cell, detail::state_for_rule<typename detail::rule_state<Rule>::type> State>
std::optional<cycle> find_cycle(const world<Cell, State>& w, Rule rule, std::int64_t limit = default_cycle_limit,
                                evolve_options options = {}) {
  return detail::find_cycle(detail::access::data(w), {any_rule(std::move(rule)), 1, std::move(options)}, limit,
                            detail::state_type_of<State>());
}

}  // namespace topolife
