#pragma once

#include "circuit/netlist.hpp"
#include "layouts/regularity.hpp"
#include "rule/tabulation.hpp"

namespace topolife::detail {

/// One generation, which is right at each cell that the taps describe.
netlist sliding_circuit(const link_table& links, const regularity& pattern, std::size_t words,
                        const decision_graph& graph);

}  // namespace topolife::detail
