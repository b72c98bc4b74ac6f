#pragma once

#include "engines/stepper.hpp"

namespace topolife::detail {

/// Whether a bounded lattice's neighbours can be counted by running sums, for this table, in reasonable room.
bool can_sum(const lattice& grid, const decision_graph& graph);

/// Whether that is quicker than a circuit.
bool is_better_summed(const lattice& grid);

std::shared_ptr<const stepper> make_summing_stepper(const topology_data& topology, const graph_ptr& graph);

}  // namespace topolife::detail
