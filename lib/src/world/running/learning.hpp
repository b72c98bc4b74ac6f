#pragma once

#include "engines/runner.hpp"
#include "rule/experience.hpp"

#include <exception>
#include <memory>

namespace topolife::detail {

/// The rule has proved not to suit a tree, or the engine. The run must go on by calling it.
struct cannot_learn : std::exception {};

/// What a few cells of a world show of a rule. Null if that is enough to tell that it cannot be learnt. Circuits are
/// made for it until they have taken the seconds of `gain`.
std::unique_ptr<lesson> first_lesson(const store& cells, const bound_rule& rule, interval run, double gain);

/// Runs an engine that takes a graph, on the one that the lesson has so far, and adds to that as it goes.
runner_ptr start_learning(lesson& learnt, const engine_interface& offers, const job& task);

}  // namespace topolife::detail
