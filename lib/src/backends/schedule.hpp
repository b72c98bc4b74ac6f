#pragma once

#include "backends/buffer_plan.hpp"

namespace topolife::detail {

/// One gate, applied to a range of words. An adder writes its ones and its twos; any other gate names its result twice.
struct instruction {
  operation what;
  int parameter;
  std::array<buffer_place, 3> in;
  std::array<std::size_t, 2> out;
};

struct schedule {
  std::vector<instruction> instructions;
  buffer_plan plan;
};

/// An instruction for each gate that an output depends on.
schedule schedule_gates(const netlist& circuit);

}  // namespace topolife::detail
