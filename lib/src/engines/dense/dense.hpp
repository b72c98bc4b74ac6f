#pragma once

#include "engines/stepper.hpp"
#include "layouts/grid_layout.hpp"

namespace topolife::detail {

std::shared_ptr<const stepper> make_grid_stepper(const topology_ptr& topology, const graph_ptr& graph);

}  // namespace topolife::detail
