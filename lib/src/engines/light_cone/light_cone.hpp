#pragma once

#include "engines/runner.hpp"

namespace topolife::detail {

/// One thing that was done to a world: some steps of a rule, or else an edit of each cell by itself.
struct episode {
  rule_ptr rule{};
  interval run{0, 0};
  std::function<any_state(const any_cell&, any_state)> edit{};
};

inline std::int64_t total_steps(std::span<const episode> episodes) {
  std::int64_t steps = 0;
  for (const episode& one : episodes) steps += one.run.steps;
  return steps;
}

/// The states of `cells` after `episodes` have been done to the world that `start` describes.
std::vector<any_state> trace_light_cone(const topology_data& topology, const predicate& start,
                                        std::span<const episode> episodes, std::span<const any_cell> cells);

}  // namespace topolife::detail
