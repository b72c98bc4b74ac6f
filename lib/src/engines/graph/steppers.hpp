#pragma once

#include "engines/stepper.hpp"
#include "layouts/graph_layout.hpp"

// The two ways to step a finite topology on bit planes. Neither knows a neighbour by its place.
namespace topolife::detail {

/// For a layout that has a regularity.
std::shared_ptr<const stepper> make_sliding_stepper(const topology_ptr& topology, const graph_ptr& graph);

/// The gathering stepper counts in bytes.
inline constexpr std::size_t most_gathered_neighbours = 255;

std::shared_ptr<const stepper> make_gathering_stepper(const topology_ptr& topology, const decision_graph& graph);

}  // namespace topolife::detail
