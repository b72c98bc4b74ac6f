#pragma once

#include <topolife/detail/step.hpp>
#include <topolife/engine.hpp>
#include <topolife/error.hpp>
#include <topolife/rule.hpp>
#include <topolife/world.hpp>

#include <cstdint>
#include <functional>
#include <stop_token>

namespace topolife {

struct evolve_options {
  /// An engine that cannot do the job throws an error that says why.
  topolife::engine engine = topolife::engine::automatic;
  /// The most threads to use, or 0 for as many as pay. The number never changes the answer.
  unsigned threads = 0;
  /// Called now and then, on the calling thread, with the generation reached.
  std::function<void(std::int64_t generation)> progress{};
  /// Once this is signalled, the run ends at a whole generation and returns that world.
  std::stop_token stop{};
};

/// A run of bytes passed the memory budget or the range of coordinates. Any other throws a plain `limit_error`.
class outgrown_error : public limit_error {
 public:
  outgrown_error(const std::string& message, any_world reached) : limit_error(message), reached_(std::move(reached)) {}

  /// The last whole generation before it did.
  const any_world& reached() const { return reached_; }

 private:
  any_world reached_;
};

namespace detail {

/// What `evolve` was asked to do.
struct evolution {
  any_rule rule;
  std::int64_t steps;
  evolve_options options;

  /// `type` is that of the world's states.
  world_data run(const world_data& start, const state_type& type = state_type_of<any_state>()) const;
  engine_choice choose(const world_data& start, const state_type& type) const;
};

/// The state that a rule is written for, or void if it is known only at run time. (Choosing by constraints instead
/// costs Clang fifteen seconds, to prove that one implies the other.)
template <life_rule Rule, bool IsFunction = rule_function<Rule>>
struct rule_state : std::type_identity<void> {};
template <life_rule Rule>
struct rule_state<Rule, true> : std::type_identity<state_of<Rule>> {};

/// A world must have the type of state that the rule takes; `as` converts it. `any_state` suits every rule of
/// integers.
template <class State, class RuleState>
concept state_for_rule = std::same_as<State, RuleState> || std::is_void_v<RuleState> ||
                         (std::same_as<State, any_state> && whole_state<RuleState>);

template <class State, class RuleState>
concept not_a_state_for_rule = !state_for_rule<State, RuleState>;

/// What takes a world and runs a rule on it: call it, or pipe the world into it. `Action` is given the two.
template <std::default_initializable Action, class RuleState>
class rule_step : public step_base {
 public:
  explicit rule_step(evolution task) : task_(std::move(task)) {}

  template <regular_cell Cell, state_for_rule<RuleState> State>
  auto operator()(const world<Cell, State>& start) const {
    return Action{}(start, task_);
  }

  template <regular_cell Cell, state_for_rule<RuleState> State>
  friend auto operator|(const world<Cell, State>& start, const rule_step& step) {
    return step(start);
  }

  // clang-format off
  template <regular_cell Cell, not_a_state_for_rule<RuleState> State>
  world<Cell, State> operator()(const world<Cell, State>&) const = delete;  // A state_for_rule is of the type that the rule takes: convert with as<State>(world).
  template <regular_cell Cell, not_a_state_for_rule<RuleState> State>
  friend world<Cell, State> operator|(const world<Cell, State>&, const rule_step&) = delete;  // A state_for_rule is of the type that the rule takes: convert with as<State>(world).
  // clang-format on

 private:
  evolution task_;
};

template <std::default_initializable Action, life_rule Rule>
using step_for = rule_step<Action, typename rule_state<Rule>::type>;

struct evolving {
  template <regular_cell Cell, cell_state State>
  world<Cell, State> operator()(const world<Cell, State>& start, const evolution& task) const {
    return access::face<world<Cell, State>>(task.run(access::data(start), state_type_of<State>()));
  }
};

template <life_rule Rule>
using evolver_for = step_for<evolving, Rule>;

}  // namespace detail

/// The function from a world to the one `steps` generations later: call it, or pipe a world into it. It keeps the
/// tables made from the rule, so using it again costs only the steps.
template <life_rule Rule>
[[nodiscard]] detail::evolver_for<Rule> evolve(Rule rule, std::int64_t steps = 1, evolve_options options = {}) {
  return detail::evolver_for<Rule>({any_rule(std::move(rule)), steps, std::move(options)});
}

namespace detail {

// These name a mistake in a compiler's message, which would otherwise list every form that a rule can have.
template <class F>
concept generic_lambda = std::is_class_v<F> && !has_signature<F> && !life_rule<F>;

template <class Function, class Parameters>
inline constexpr bool is_const_callable = false;
template <class Function, class... Parameters>
inline constexpr bool is_const_callable<Function, std::tuple<Parameters...>> =
    std::invocable<const Function&, Parameters&...>;

template <class F>
concept mutable_lambda = has_signature<F> && !life_rule<F> && !is_const_callable<F, parameters_of<F>>;

template <class T>
inline constexpr bool is_neighbourhood = false;
template <cell_state State>
inline constexpr bool is_neighbourhood<neighbourhood<State>> = true;

template <class F, std::size_t Self>
concept mixes_states = takes_besides_moment<F, Self + 2> && is_neighbourhood<parameter_of<F, Self + 1>> &&
                       !std::same_as<parameter_of<F, Self + 1>, neighbourhood<parameter_of<F, Self>>>;

template <class F>
concept rule_of_two_states = !life_rule<F> && !mutable_lambda<F> && (mixes_states<F, 0> || mixes_states<F, 1>);

template <class F>
concept rule_of_bad_state =
    has_signature<F> && !life_rule<F> && takes_besides_moment<F, 2> && !cell_state<parameter_of<F, 0>>;
template <class F>
concept rule_of_no_form =
    has_signature<F> && !life_rule<F> && !mutable_lambda<F> && !rule_of_two_states<F> && !rule_of_bad_state<F>;

}  // namespace detail

// clang-format off
template <detail::generic_lambda Wrong>
detail::evolver_for<any_rule> evolve(Wrong, std::int64_t = 1, evolve_options = {}) = delete;  // Name its parameters' types, or use typed<bool, int>(rule).
template <detail::mutable_lambda Wrong>
detail::evolver_for<any_rule> evolve(Wrong, std::int64_t = 1, evolve_options = {}) = delete;  // A rule is a pure function, so it cannot be mutable.
template <detail::rule_of_two_states Wrong>
detail::evolver_for<any_rule> evolve(Wrong, std::int64_t = 1, evolve_options = {}) = delete;  // In neighbourhood<T>, T must be the type of the cell's own state.
template <detail::rule_of_bad_state Wrong>
detail::evolver_for<any_rule> evolve(Wrong, std::int64_t = 1, evolve_options = {}) = delete;  // The type of the states needs ==, and must be trivially copyable.
template <detail::rule_of_no_form Wrong>
detail::evolver_for<any_rule> evolve(Wrong, std::int64_t = 1, evolve_options = {}) = delete;  // A life_rule takes (state, int), (state, double) or ([cell,] state, neighbourhood<state>), perhaps a moment, and gives a state.
// clang-format on

/// The engine that took a world its last step; nothing if it was not made by `evolve`.
template <regular_cell Cell, cell_state State>
std::optional<engine> last_engine(const world<Cell, State>& w) {
  return detail::access::data(w).made_by;
}

/// Which engine `evolve` would start a run of so many steps with, and why.
template <regular_cell Cell, cell_state State>
engine_choice choose_engine(const world<Cell, State>& w, const any_rule& rule, std::integral auto steps,
                            const evolve_options& options = {}) {
  return detail::evolution{rule, static_cast<std::int64_t>(steps), options}.choose(detail::access::data(w),
                                                                                   detail::state_type_of<State>());
}

/// The same for a long run.
template <regular_cell Cell, cell_state State>
engine_choice choose_engine(const world<Cell, State>& w, const any_rule& rule, const evolve_options& options = {}) {
  constexpr std::int64_t long_run = 1024;
  return choose_engine(w, rule, std::min(long_run, coordinate_limit - 1 - w.generation()), options);
}

}  // namespace topolife
