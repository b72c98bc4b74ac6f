#pragma once

#include <topolife/detail/signature.hpp>
#include <topolife/detail/state_type.hpp>
#include <topolife/moment.hpp>
#include <topolife/neighbourhood.hpp>
#include <topolife/space.hpp>
#include <topolife/state.hpp>

#include <concepts>
#include <vector>

// What may be a rule.
namespace topolife {

namespace detail {

template <class Rule, class State, class... Arguments>
concept gives_state = cell_state<State> && std::copy_constructible<Rule> &&
                      std::convertible_to<std::invoke_result_t<const Rule&, Arguments...>, State>;

template <class F, std::size_t Before>
concept takes_moment_after = takes<F, Before + 1> && std::same_as<parameter_of<F, Before>, moment>;

template <class F, std::size_t Count>
concept takes_besides_moment = takes<F, Count> || takes_moment_after<F, Count>;

/// It takes these arguments, and perhaps a moment after them.
template <class Rule, class State, class... Arguments>
inline constexpr bool has_form = takes<Rule, sizeof...(Arguments)> ? gives_state<Rule, State, Arguments...>
                                                                   : gives_state<Rule, State, Arguments..., moment>;

}  // namespace detail

// A rule in any of the four forms may take a `moment` as well, last.

/// `(bool alive, int live_neighbours)`. With more states, a neighbour is live unless it is seen as empty.
template <class F>
concept counting_rule = detail::takes_besides_moment<F, 2> && std::integral<detail::parameter_of<F, 1>> &&
                        !std::same_as<detail::parameter_of<F, 1>, bool> &&
                        detail::has_form<F, detail::parameter_of<F, 0>, detail::parameter_of<F, 0>, int>;

/// `(State self, Real sum)`, where the sum is that of `neighbourhood::sum`, and may also be complex.
template <class F>
concept summing_rule =
    detail::takes_besides_moment<F, 2> &&
    (std::floating_point<detail::parameter_of<F, 1>> || detail::complex_number<detail::parameter_of<F, 1>>) &&
    std::convertible_to<detail::parameter_of<F, 0>, detail::parameter_of<F, 1>> &&
    detail::has_form<F, detail::parameter_of<F, 0>, detail::parameter_of<F, 0>, detail::parameter_of<F, 1>>;

/// `(State self, neighbourhood<State> around)`.
template <class F>
concept neighbourhood_rule = detail::takes_besides_moment<F, 2> && cell_state<detail::parameter_of<F, 0>> &&
                             detail::has_form<F, detail::parameter_of<F, 0>, detail::parameter_of<F, 0>,
                                              neighbourhood<detail::parameter_of<F, 0>>>;

/// `(Cell cell, State self, neighbourhood<State> around)`.
template <class F>
concept positional_rule = detail::takes_besides_moment<F, 3> && regular_cell<detail::parameter_of<F, 0>> &&
                          cell_state<detail::parameter_of<F, 1>> &&
                          detail::has_form<F, detail::parameter_of<F, 1>, detail::parameter_of<F, 0>,
                                           detail::parameter_of<F, 1>, neighbourhood<detail::parameter_of<F, 1>>>;

template <class F>
concept rule_function = counting_rule<F> || summing_rule<F> || neighbourhood_rule<F> || positional_rule<F>;

class any_rule;

/// A rule that takes its shape from the topology, or refuses it: `on(space)` gives the rule to use there.
template <class T>
concept adaptive_rule = requires(const T& family, const any_space& where) {
  { family.on(where) } -> std::same_as<any_rule>;
} && std::copy_constructible<T>;

/// Whatever `evolve` takes: a pure function in one of the four forms, an adaptive rule, or an `any_rule`.
template <class T>
concept life_rule = std::same_as<T, any_rule> || rule_function<T> || adaptive_rule<T>;

/// What a rule says of itself, through a `traits()` member or `declared`, so that it can be tabulated.
struct rule_traits {
  /// States run from 0 to one below this, and the rule may be tried on any mix of them.
  int states = 2;
  /// The result depends only on the cell's own state and on how many neighbours are in each state but empty.
  bool counts_only = false;
  /// How each state looks to its neighbours, if not as itself; states past the end look empty. `{0, 1}` hides all
  /// but 1.
  std::vector<any_state> seen_as{};
};

namespace detail {

template <rule_function Rule>
using state_of = parameter_of<Rule, positional_rule<Rule> ? 1 : 0>;

template <class Rule>
concept timed_rule = takes_moment_after<Rule, 2> || takes_moment_after<Rule, 3>;

/// Whether a rule of this type depends on nothing but its own value. Any other may read something that changes between
/// calls of `evolve`, such as a temperature, so what is kept of it has to be checked.
template <class Rule>
inline constexpr bool is_fixed_rule = false;

/// A base for such a rule whose name says all that it does, so that two of one name can share a table.
struct defined_by_name {};

}  // namespace detail
}  // namespace topolife
