#pragma once

#include "rule/bound_rule.hpp"

#include <functional>
#include <span>

namespace topolife::detail {

/// One thing that was done to a world: some steps of a rule, or else an edit of each cell by itself.
struct episode {
  rule_ptr rule{};
  std::int64_t steps = 0;
  std::function<any_state(const any_cell&, any_state)> edit{};
};

inline std::int64_t total_steps(std::span<const episode> episodes) {
  std::int64_t steps = 0;
  for (const episode& one : episodes) steps += one.steps;
  return steps;
}

}  // namespace topolife::detail
