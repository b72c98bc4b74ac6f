#pragma once

#include <topolife/lattice.hpp>

#include "circuit/grid_view.hpp"
#include "rule/rule_table.hpp"

namespace topolife::detail {

/// One generation under a table that has a tree. If `marks_unknown`, there is one more output, which is set at the
/// cells for which the tree has no answer yet.
netlist tree_circuit(const lattice& grid, const grid_view& view, std::size_t words, const rule_table& table,
                     bool marks_unknown);

}  // namespace topolife::detail
