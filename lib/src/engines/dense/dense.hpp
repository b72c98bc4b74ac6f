#pragma once

#include "engines/stepper.hpp"
#include "layouts/grid_layouts.hpp"

namespace topolife::detail {

/// For a circuit over those planes.
std::shared_ptr<const stepper> make_grid_stepper(const grid_layout_ptr& places, netlist gates);

std::shared_ptr<const stepper> make_grid_stepper(const grid_layout_ptr& places, const rule_table& table);

}  // namespace topolife::detail
