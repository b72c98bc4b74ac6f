#pragma once

#include <topolife/detail/step.hpp>

#include <functional>

// Worlds made from others, cell by cell. The function must be pure: it may be called just once for a state, or pair of
// states, that occurs. An endless world keeps a copy of it, and calls it later. Each result has the first world's
// generation.
namespace topolife {
namespace detail {

template <class F, class... States>
using state_from = std::remove_cvref_t<std::invoke_result_t<const F&, States...>>;

template <class F, class... States>
concept function_of_states = std::copy_constructible<F> && cell_state<state_from<F, States...>>;

}  // namespace detail

/// The step that puts each cell in the state `f(state)`, whose type is then the world's.
template <std::copy_constructible Function>
[[nodiscard]] auto mapped(Function f) {
  return detail::function_step([f = std::move(f)]<regular_cell Cell, cell_state State>(const world<Cell, State>& w) {
    static_assert(detail::function_of_states<Function, State>,
                  "it should take the world's state, and give a cell_state");
    using result = detail::state_from<Function, State>;
    return detail::access::face<world<Cell, result>>(
        detail::map_values(detail::access::data(w), nullptr, detail::erase_value_map<result, State>(f)));
  });
}

/// The world in which each cell is `f` of its states in two worlds on one topology.
template <regular_cell Cell, cell_state First, cell_state Second, detail::function_of_states<First, Second> Function>
[[nodiscard]] world<Cell, detail::state_from<Function, First, Second>> combine(const world<Cell, First>& first,
                                                                               const world<Cell, Second>& second,
                                                                               Function f) {
  using result = detail::state_from<Function, First, Second>;
  return detail::access::face<world<Cell, result>>(
      detail::map_values(detail::access::data(first), &detail::access::data(second),
                         detail::erase_value_map<result, First, Second>(std::move(f))));
}

/// Each cell has the last of its states that is not empty.
template <regular_cell Cell, cell_state State, std::convertible_to<world<Cell, State>>... Others>
[[nodiscard]] world<Cell, State> overlay(world<Cell, State> first, const Others&... others) {
  [[maybe_unused]] const auto upper = [](State below, State above) { return above != State{} ? above : below; };
  ((first = combine(first, world<Cell, State>(others), upper)), ...);
  return first;
}

}  // namespace topolife
