#pragma once

#include "engines/light_cone/episode.hpp"
#include "stores/store.hpp"

namespace topolife::detail {

/// The states of `cells` after `episodes` have been done to the world that `start` describes.
std::vector<any_state> trace_light_cone(const topology_data& topology, const predicate& start,
                                        std::span<const episode> episodes, std::span<const any_cell> cells);

}  // namespace topolife::detail
