#pragma once

#include <topolife/lattice.hpp>

#include "circuit/grid_view.hpp"
#include "rule/rule_table.hpp"

namespace topolife::detail {

/// The circuit that takes planes of `words` words, laid out as `view` says, one generation on.
netlist step_circuit(const lattice& grid, const grid_view& view, std::size_t words, const rule_table& table);

}  // namespace topolife::detail
