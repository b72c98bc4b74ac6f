#pragma once

#include "engines/stepper.hpp"
#include "layouts/grid_layouts.hpp"

namespace topolife::detail {

/// For a circuit over the planes of a bounded lattice.
std::shared_ptr<const stepper> make_grid_stepper(const topology_ptr& topology, netlist gates);

std::shared_ptr<const stepper> make_grid_stepper(const topology_ptr& topology, const table_ptr& table);

}  // namespace topolife::detail
