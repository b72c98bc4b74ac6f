#pragma once

#include <topolife/detail/loop.hpp>
#include <topolife/detail/row_counts.hpp>
#include <topolife/detail/surroundings.hpp>

#include <concepts>
#include <optional>

// The loops of loop.hpp, for a rule of bytes that is shown each cell's surroundings. Those are made afresh for each
// cell, and their address goes nowhere, so the compiler sees which of their members are constant and keeps none in
// memory. Each function gives whether the rule asked anything but how many neighbours are in states other than empty.
namespace topolife::detail {

/// Takes a cell's place in its row, its state and its surroundings.
template <class F>
concept surrounded_step = std::is_invocable_r_v<any_state, const F&, std::size_t, any_state, const surroundings&>;

/// What a caller knows of a row, each of which makes a shorter loop than the one before.
enum class row_promise : std::uint8_t { none, no_draws_to_count, whole_and_no_draws_to_count };

/// For any row.
template <row_promise Promise = row_promise::none, surrounded_step Step>
[[gnu::flatten]] bool apply_to_cells(const cell_row& row, const Step& step) {
  row_counts counts(row);
  row_sums sums;
  cell_row own = row;  // Being local, this can be kept in registers.
  if constexpr (Promise != row_promise::none) own.draws_made = nullptr;
  if constexpr (Promise == row_promise::whole_and_no_draws_to_count) own.picked = {};
  bool asked_more = false;
  loop_over_cells(
      own, [&, step](std::size_t place, any_state self, linked_states<any_state> neighbours, auto /*none*/) {
        const surroundings around{
            .loop = {true, &row, place, neighbours, &counts, own.degree, own.time, own.draw_place(place), &sums},
            .draws = own.draws_made != nullptr ? own.draws_made[place] : 0};
        const any_state next = step(place, self, around);
        if (own.draws_made != nullptr) own.draws_made[place] = static_cast<std::uint32_t>(around.draws);
        asked_more |= around.was_inspected || around.was_measured;
        return next;
      });
  return asked_more;
}

/// For a rule that does not draw. Nothing if the row has no loop of its own.
template <surrounded_step Step>
[[gnu::flatten]] std::optional<bool> apply_to_common_run(const cell_row& row, const Step& step) {
  if (row.weights != nullptr || row.links_are_repeated) return std::nullopt;
  std::uint8_t asked_more = 0;
  const auto with_surroundings = [&](std::size_t place, any_state self, linked_states<any_state> neighbours,
                                     std::span<const any_state> gathered) {
    const surroundings around{.states = gathered, .loop = {true, &row, place, neighbours}};
    const any_state next = step(place, self, around);
    asked_more |= static_cast<std::uint8_t>(around.was_inspected || around.was_measured);
    return next;
  };
  return loop_over_common_run(row, with_surroundings) ? std::optional(asked_more != 0) : std::nullopt;
}

/// For a rule of the state and the number of live neighbours alone.
template <std::invocable<any_state, int> Step>
[[gnu::flatten]] bool apply_to_counts(const cell_row& row, const Step& step) {
  row_counts counts(row);
  const int* const not_live = counts.all_not_live();
  const auto degree = static_cast<int>(row.degree);
  const any_state* const selves = row.selves;
  any_state* __restrict const next = row.next;
  for (const std::size_t place : row.picked) next[place] = step(selves[place], degree - not_live[place]);
  const std::size_t length = row.picked.empty() ? row.length : 0;
  for (std::size_t place = 0; place < length; ++place) next[place] = step(selves[place], degree - not_live[place]);
  return false;
}

}  // namespace topolife::detail
