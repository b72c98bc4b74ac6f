#pragma once

#include "circuit/circuit.hpp"
#include "layouts/grid_layout.hpp"
#include "rule/rule_table.hpp"

namespace topolife::detail {

/// The program that takes planes of `words` words, laid out as `view` says, one generation on.
program compile_step(const lattice& grid, const grid_view& view, std::size_t words, const rule_table& table);

}  // namespace topolife::detail
