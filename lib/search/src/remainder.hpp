#pragma once

#include "habitat.hpp"

namespace topolife::detail {

/// What is left of a large pattern as parts are taken from it. Whether one can be spared is told from the cells round
/// it, where running all the rest for each would take time in the square of the size.
class remainder_of_orbit {
 public:
  remainder_of_orbit(const habitat& home, const orbit& whole);

  /// Takes out a part that has these phases when it is alone, if the rest then goes on as it did beside it.
  bool spares(std::span<const cell_list> part);

 private:
  any_state state_of(const any_cell& cell, std::size_t time) const;
  void set(std::span<const cell_list> phases, bool is_present);
  bool holds(std::span<const cell_list> part) const;
  bool keeps_step_near(const cell_list& cells, std::size_t time) const;

  const habitat& home_;
  std::int64_t generation_;
  std::size_t phases_;
  cell_index ground_{"the cells of a pattern"};
  std::vector<any_state> states_;  // For each cell of the ground, in each phase.
};

}  // namespace topolife::detail
