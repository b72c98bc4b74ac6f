#pragma once

#include <topolife/detail/cell_row.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <span>

// The loops that a user would have written, for any type of state. They are templates, so they are compiled in the
// user's own code, where the rule is inlined. Flattening does that early enough for the rule's own loops to be
// unrolled.
namespace topolife::detail {

/// Takes a cell's place in its row, its state, and its neighbours. Where they have been gathered, they also come as a
/// list, which is otherwise empty.
template <class F, class State>
concept cell_step =
    std::is_invocable_r_v<State, const F&, std::size_t, State, linked_states<State>, std::span<const State>>;

/// For any row, a cell at a time.
template <cell_state State, cell_step<State> Step>
[[gnu::flatten]] void loop_over_cells(const basic_row<State>& row, const Step& step) {
  const basic_row<State> own = row;  // Being local, this cannot be what the loop writes to.
  for (std::size_t wanted = 0; wanted < own.wanted(); ++wanted) {
    const std::size_t place = own.place_of(wanted);
    own.next[place] = step(place, own.selves[place], own.neighbours_of(place), std::span<const State>());
  }
}

/// So many cells of a run of this degree from `start` on, in a form that the compiler can vectorise together with the
/// rule.
template <std::size_t Degree, cell_state State, cell_step<State> Step>
void loop_over_stretch(const basic_row<State>& row, const std::array<const State*, Degree>& columns, std::size_t start,
                       std::size_t count, State* __restrict results, const Step& step) {
#ifndef __clang__
#pragma GCC ivdep
#endif
  for (std::size_t k = 0; k < count; ++k) {
    const std::size_t place = start + k;
    std::array<State, Degree> gathered;
    for (std::size_t other = 0; other < Degree; ++other) gathered[other] = columns[other][place];
    results[k] = step(place, row.selves[place], row.neighbours_of(place), std::span<const State>(gathered));
  }
}

/// For the whole of a run of this degree. A vector holds so many bytes that the cells left over after the last would
/// take as long as the rest. So bytes go in blocks, and the last laps the one before.
template <std::size_t Degree, cell_state State, cell_step<State> Step>
[[gnu::flatten]] void loop_over_run(const basic_row<State>& row, const Step& step) {
  const basic_row<State> own = row;
  std::array<const State*, Degree> columns;
  for (std::size_t other = 0; other < Degree; ++other) columns[other] = own.column(other);
  if constexpr (sizeof(State) > 1) {
    loop_over_stretch(own, columns, 0, own.length, own.next, step);
  } else {
    constexpr std::size_t block = 64;
    const std::size_t length = std::min(block, own.length);
    for (std::size_t done = 0; done < own.length; done += block) {
      const std::size_t start = std::min(done, own.length - length);
      std::array<State, block> results;  // Being local, these cannot be what the loop reads.
      loop_over_stretch(own, columns, start, length, results.data(), step);
      if (length == block) {
        std::ranges::copy(results, own.next + start);
      } else {
        std::copy_n(results.begin(), length, own.next);
      }
    }
  }
}

inline constexpr std::size_t highest_common_degree = 8;

constexpr bool is_common_degree(std::size_t degree) { return degree == 2 || degree == 4 || degree == 6 || degree == 8; }

/// Runs of the commonest degrees have loops of their own. False if the row is no such run, and nothing has been done.
template <cell_state State, cell_step<State> Step>
bool loop_over_common_run(const basic_row<State>& row, const Step& step) {
  if (!row.is_run || !row.picked.empty()) return false;
  switch (row.degree) {
    case 2: loop_over_run<2>(row, step); return true;
    case 4: loop_over_run<4>(row, step); return true;
    case 6: loop_over_run<6>(row, step); return true;
    case 8: loop_over_run<8>(row, step); return true;
    default: return false;
  }
}

}  // namespace topolife::detail
