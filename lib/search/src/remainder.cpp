#include "remainder.hpp"

#include <topolife/detail/few_cells.hpp>

#include <algorithm>

namespace topolife::detail {

remainder_of_orbit::remainder_of_orbit(const habitat& home, const orbit& whole)
    : home_(home), generation_(whole.generation), phases_(whole.phases.size()) {
  for (const cell_list& cells : whole.phases) {
    for (const placed_state& one : cells) ground_.insert(one.cell);
  }
  states_.resize(ground_.size() * phases_);
  set(whole.phases, true);
}

any_state remainder_of_orbit::state_of(const any_cell& cell, std::size_t time) const {
  const std::optional<std::size_t> number = ground_.find(cell);
  return number ? states_[(*number * phases_) + time] : 0;
}

void remainder_of_orbit::set(std::span<const cell_list> phases, bool is_present) {
  for (std::size_t time = 0; time < phases_; ++time) {
    for (const auto& [cell, state] : phases[time])
      states_[(ground_.find(cell).value() * phases_) + time] = is_present ? state : 0;
  }
}

bool remainder_of_orbit::holds(std::span<const cell_list> part) const {
  for (std::size_t time = 0; time < phases_; ++time) {
    for (const auto& [cell, state] : part[time]) {
      if (state_of(cell, time) != state) return false;
    }
  }
  return true;
}

bool remainder_of_orbit::keeps_step_near(const cell_list& cells, std::size_t time) const {
  const cell_index near = home_.cells_reading(cells);
  const std::vector<any_state> later = next_states(
      home_.topology(), home_.rule(), generation_ + static_cast<std::int64_t>(time),
      [this, time](const any_cell& cell) { return state_of(cell, time); }, near.cells());
  return std::ranges::equal(later, near.cells(), {}, {},
                            [this, time](const any_cell& cell) { return state_of(cell, time + 1); });
}

bool remainder_of_orbit::spares(std::span<const cell_list> part) {
  if (!holds(part)) return false;
  set(part, false);
  for (std::size_t time = 0; time + 1 < phases_; ++time) {
    if (keeps_step_near(part[time], time)) continue;
    set(part, true);
    return false;
  }
  return true;
}

}  // namespace topolife::detail
