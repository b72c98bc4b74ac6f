#pragma once

#include "engines/light_cone/episodes.hpp"
#include "engines/runner.hpp"

namespace topolife::detail {

/// The cells that may differ from the background after `steps`, where there is an end to them.
budgeted_vector<any_cell> cells_in_reach(const store& start, std::int64_t steps);

/// The states of `cells` after `episodes` have been done to the world that `start` describes.
std::vector<any_state> trace_light_cone(const topology_data& topology, const predicate& start,
                                        std::span<const episode> episodes, std::span<const any_cell> cells);

}  // namespace topolife::detail
