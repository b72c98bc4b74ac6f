#pragma once

#include <topolife/neighbourhood.hpp>

#include <algorithm>
#include <array>
#include <span>
#include <vector>

// The loop that a user would have written, for a rule that can only be called. It is a template, so it is compiled in
// the user's own code, where the rule is inlined and the user's compiler can vectorise the two together.
namespace topolife::detail {

/// Cells that all have the same number of neighbours, in the same directions.
struct cell_row {
  const topology_data* topology;
  /// The first of them. For a rule that takes the cell, the others follow it along x, unless `each` is set.
  const any_cell* first;
  const any_state* selves;
  /// For each neighbour in turn, how it looks from each of the cells.
  std::span<const any_state* const> neighbours;
  std::span<any_state> next;
  /// Each of the cells, for a rule that takes the cell or draws, where they are not along a lattice's row.
  const any_cell* each = nullptr;
  occasion when{};
  std::uint64_t seed = 0;
};

/// `Degree` is that of the row, or 0 if it is known only at run time. `next_state` takes a cell's place in the row, its
/// state and its surroundings. Gives whether it asked anything but how many neighbours are in states other than empty.
/// Flattening inlines the rule early enough for its own loops to be unrolled, without which none is vectorised.
template <std::size_t Degree, std::invocable<std::size_t, any_state, const surroundings&> Next>
[[gnu::flatten]] bool loop_over_row(const cell_row& row, const Next& next_state) {
  constexpr std::size_t block = 64;
  const std::size_t degree = Degree != 0 ? Degree : row.neighbours.size();
  const std::size_t length = std::min(block, row.next.size());
  std::vector<any_state> any_number(Degree != 0 ? 0 : degree);
  std::uint8_t asked_more = 0;
  for (std::size_t done = 0; done < row.next.size(); done += block) {
    // The last block laps the one before, so that no cells are left over for a slow loop.
    const std::size_t start = std::min(done, row.next.size() - length);
    std::array<any_state, block> results;  // Being local, these cannot be what the loop reads.
    for (std::size_t k = 0; k < length; ++k) {
      std::array<any_state, Degree> fixed_number;
      any_state* const states = Degree != 0 ? fixed_number.data() : any_number.data();
      for (std::size_t other = 0; other < degree; ++other) states[other] = row.neighbours[other][start + k];
      const surroundings around{.topology = row.topology,
                                .cell = row.each != nullptr ? &row.each[start + k] : row.first,
                                .states = {states, degree},
                                .is_example = true,
                                .when = row.when,
                                .further = row.each != nullptr ? 0 : start + k,
                                .seed = row.seed};
      results[k] = next_state(start + k, row.selves[start + k], around);
      asked_more |= static_cast<std::uint8_t>(around.was_inspected || around.was_measured);
    }
    if (length == block) {
      std::ranges::copy(results, &row.next[start]);
    } else {
      std::copy_n(results.begin(), length, row.next.begin());
    }
  }
  return asked_more != 0;
}

/// The commonest degrees have loops of their own, which keep the neighbours in registers.
template <std::invocable<std::size_t, any_state, const surroundings&> Next>
bool apply_to_row(const cell_row& row, const Next& next_state) {
  switch (row.neighbours.size()) {
    case 4: return loop_over_row<4>(row, next_state);
    case 6: return loop_over_row<6>(row, next_state);
    case 8: return loop_over_row<8>(row, next_state);
    default: return loop_over_row<0>(row, next_state);
  }
}

}  // namespace topolife::detail
