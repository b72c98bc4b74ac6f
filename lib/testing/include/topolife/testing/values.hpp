#pragma once

#include <topolife/detail/number_world.hpp>
#include <topolife/detail/signature.hpp>

#include <rapidcheck.h>

#include <functional>
#include <initializer_list>
#include <string>
#include <vector>

// States of any type, as the kit draws, compares and prints them.
namespace topolife::detail {

/// Whether two finite numbers differ by at most `tolerance`, times the larger if that is above 1.
bool are_near(long double one, long double other, double tolerance);

std::string spell_bytes(const void* state, std::size_t size);

template <cell_state State>
std::string spell_state(const State& state) {
  if constexpr (scalar_state<State>) {
    return spell_number(state);
  } else if constexpr (complex_number<State>) {
    return '(' + spell_number(state.real()) + ", " + spell_number(state.imag()) + ')';
  } else {
    const std::string text = rc::toString(state);
    return text != R"(<???>)" ? text : spell_bytes(&state, sizeof(State));
  }
}

template <cell_state State>
bool is_near(const State& one, const State& other, [[maybe_unused]] std::optional<double> tolerance) {
  if constexpr (std::floating_point<State>) {
    return is_alike(one, other) || are_near(one, other, tolerance.value_or(std::same_as<State, float> ? 1e-4 : 1e-9));
  } else if constexpr (complex_number<State>) {
    return is_near(one.real(), other.real(), tolerance) && is_near(one.imag(), other.imag(), tolerance);
  } else {
    return is_alike(one, other);
  }
}

struct tested_type {
  const state_type& state;
  state_speller spell;
  bool (*is_near)(const void* one, const void* other, std::optional<double> tolerance);
};

template <cell_state State>
const tested_type& tested_type_of() {
  static const tested_type type{
      state_type_of<State>(), [](const void* state) { return spell_state(*static_cast<const State*>(state)); },
      [](const void* one, const void* other, std::optional<double> tolerance) {
        return is_near(*static_cast<const State*>(one), *static_cast<const State*>(other), tolerance);
      }};
  return type;
}

template <class Range>
concept list_of_states = std::ranges::input_range<const Range> && cell_state<std::ranges::range_value_t<const Range>>;

/// Where states are drawn from: a generator, or a list, which shrinks toward its first.
class state_source {
 public:
  state_source() = default;

  template <cell_state State>
  state_source(rc::Gen<State> states)
      : type_(&tested_type_of<State>()), states_(rc::gen::map(std::move(states), &any_value::of<State>)) {}

  template <list_of_states States>
  state_source(const States& states) : type_(&tested_type_of<std::ranges::range_value_t<const States>>()) {
    std::vector<any_value> list;
    for (const auto& state : states) list.push_back(any_value::of<std::ranges::range_value_t<const States>>(state));
    choose_among(std::move(list));
  }

  template <cell_state State>
  state_source(std::initializer_list<State> states) : state_source(std::span(states)) {}

  explicit operator bool() const { return states_.has_value(); }
  const tested_type& type() const { return *type_; }
  const rc::Gen<any_value>& states() const { return *states_; }

 private:
  void choose_among(std::vector<any_value> list);

  const tested_type* type_ = nullptr;
  std::optional<rc::Gen<any_value>> states_;
};

template <class F>
concept compares_states =
    takes<F, 2> && cell_state<parameter_of<F, 0>> && std::predicate<const F&, parameter_of<F, 0>, parameter_of<F, 0>>;

/// A user's own test of whether two states are the same.
struct state_comparison {
  const state_type* type = nullptr;
  std::function<bool(const void*, const void*)> holds;

  state_comparison() = default;

  template <compares_states Same>
  state_comparison(Same same)
      : type(&state_type_of<parameter_of<Same, 0>>()), holds([same](const void* one, const void* other) {
          using state = parameter_of<Same, 0>;
          return static_cast<bool>(same(*static_cast<const state*>(one), *static_cast<const state*>(other)));
        }) {}
};

}  // namespace topolife::detail
