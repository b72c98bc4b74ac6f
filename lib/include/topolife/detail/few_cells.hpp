#pragma once

#include <topolife/evolve.hpp>

#include <functional>
#include <span>
#include <vector>

namespace topolife::detail {

/// The states of some cells, one step after a generation in which each cell has `state`. No world is made, so the cost
/// follows their links and not the size of the topology.
std::vector<any_state> next_states(const any_space& where, const any_rule& rule, std::int64_t generation,
                                   const std::function<any_state(const any_cell&)>& state,
                                   std::span<const any_cell> cells);

}  // namespace topolife::detail
