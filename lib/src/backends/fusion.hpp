#pragma once

#include "backends/loop_body.hpp"

#include <vector>

namespace topolife::detail {

struct fused_circuit {
  std::vector<fused_loop> loops;
  buffer_plan plan;
};

/// The steps are those of a `body_builder`. The loops may read a plane of the state as far off as any one path of gates
/// looks in all.
fused_circuit fuse(const netlist& circuit, bool has_ternary_logic);

}  // namespace topolife::detail
