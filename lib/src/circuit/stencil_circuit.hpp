#pragma once

#include <topolife/lattice.hpp>

#include "circuit/grid_view.hpp"
#include "circuit/tally.hpp"
#include "rule/tabulation.hpp"

namespace topolife::detail {

/// How many of each cell's neighbours are set in `counted`, to `width` digits. A ball's count takes in the cell itself.
tally count_neighbours(circuit& gates, const lattice& grid, const grid_view& view, wire counted, std::size_t width);

/// The circuit that takes planes of `words` words, laid out as `view` says, one generation on.
netlist step_circuit(const lattice& grid, const grid_view& view, std::size_t words, const rule_table& table);

}  // namespace topolife::detail
