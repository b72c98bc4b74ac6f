#pragma once

#include "engines/runner.hpp"

namespace topolife::detail {

/// As it was last timed; until then, a guess.
double seconds_a_cell_on_loop(const bound_rule& rule);

/// For any world that the loop engine has no obstacle to.
runner_ptr start_loop(const job& task);

/// For a rule of values, which must keep the background uniform unless the world is an array.
runner_ptr start_loop_on_values(const job& task);

/// The same, by the way that suits any topology.
runner_ptr start_explored_loop(const job& task);

}  // namespace topolife::detail
