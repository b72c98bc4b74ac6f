#pragma once

#include "engines/runner.hpp"
#include "rule/tree_learner.hpp"

namespace topolife::detail {

/// The rule has proved not to suit a tree, or the engine. The run must go on by calling it.
struct cannot_learn : std::exception {};

/// Whether a run of so many steps is likely to be quicker for learning the rule.
bool is_worth_learning(const store& cells, std::int64_t steps);

/// Runs an engine that takes a tree, on the one that `learner` has so far, and adds to that as it goes.
runner_ptr start_learning(tree_learner& learner, const engine_interface& offers, const job& task);

}  // namespace topolife::detail
