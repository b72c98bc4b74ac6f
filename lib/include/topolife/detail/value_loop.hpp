#pragma once

#include <topolife/detail/loop.hpp>
#include <topolife/detail/views.hpp>

// The loops of loop.hpp, for a rule of values. As in rule_loop.hpp, what the rule is shown is made afresh for each
// cell, and is never kept in memory.

namespace topolife::detail {

/// Takes a cell's neighbours, and the surroundings from which to make a moment. What it gives has yet to be checked.
template <class F, class State>
concept value_step = std::invocable<const F&, const value_view<State>&, const surroundings&>;

/// For any row.
template <cell_state State, bool IsTimed, value_step<State> Step>
[[gnu::flatten]] void apply_to_values(const cell_row& erased, const Step& step) {
  const basic_row<State> row = row_of_values<State>(erased);
  basic_row<State> own = row;  // The address of this one goes nowhere, so it can be kept in registers.
  if constexpr (!IsTimed) own.draws_made = nullptr;
  row_sums sums;
  loop_over_cells(own, [&, step](std::size_t place, State self, linked_states<State> neighbours, auto /*none*/) {
    const surroundings when{.loop = {.is_looping = true, .time = own.time, .draw_place = own.draw_place(place)},
                            .draws = own.draws_made != nullptr ? own.draws_made[place] : 0};
    const auto next = checked<State>(step(value_view<State>{&row, place, self, neighbours, &sums}, when));
    if (own.draws_made != nullptr) own.draws_made[place] = static_cast<std::uint32_t>(when.draws);
    return next;
  });
}

/// For a rule that does not take the moment. False if the row has no loop of its own, or something went wrong in it.
template <cell_state State, value_step<State> Step>
[[gnu::flatten]] bool apply_to_run_of_values(const cell_row& erased, const Step& step) {
  if (erased.weights != nullptr && (whole_state<State> || erased.weights_a_cell != 0)) return false;
  const common_weights weights(erased);
  if (!weights.are_small) return false;
  const basic_row<State> row = row_of_values<State>(erased);
  std::uint32_t troubles = 0;
  const auto with_view = [&, step](std::size_t place, State self, linked_states<State> neighbours,
                                   std::span<const State> gathered) {
    const value_view<State> around{&row, place, self, neighbours, nullptr, gathered, &weights};
    const auto next = step(around, surroundings{});
    const bool is_sound = fits<State>(next);
    troubles |= around.troubles | (is_sound ? 0 : trouble_bit);
    return is_sound ? static_cast<State>(next) : State{};
  };
  return loop_over_common_run(row, with_view) && troubles < trouble_bit;
}

/// For a rule of the state and the sum alone, in a whole row. The sums come first, so that the rule is vectorised
/// however they are found.
template <cell_state State, std::default_initializable Sum, std::invocable<State, Sum> Step>
[[gnu::flatten]] void apply_to_sums(const cell_row& erased, const Step step) {
  const basic_row<State> row = row_of_values<State>(erased);
  const std::size_t length = row.length;
  constexpr state_as<Sum> term_of;
  std::array<Sum, longest_row> sums;
  if (row.sums != nullptr) {
    std::transform(row.sums, row.sums + length, sums.begin(), term_of);
  } else if (has_columns(row)) {
    add_up_columns(row, term_of, sums.data());
  } else {
    add_up_lists(row, term_of, sums.data());
  }
  const State* const selves = row.selves;
  State* __restrict const next = row.next;
  for (std::size_t place = 0; place < length; ++place) next[place] = checked<State>(step(selves[place], sums[place]));
}

}  // namespace topolife::detail
