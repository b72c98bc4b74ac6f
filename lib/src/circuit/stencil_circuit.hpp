#pragma once

#include <topolife/detail/decision_graph.hpp>
#include <topolife/lattice.hpp>

#include "circuit/grid_view.hpp"

namespace topolife::detail {

/// The circuit that takes planes of `words` words, laid out as `view` says, one generation on.
netlist step_circuit(const lattice& grid, const grid_view& view, std::size_t words, const decision_graph& graph);

}  // namespace topolife::detail
