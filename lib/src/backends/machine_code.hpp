#pragma once

#include "circuit/circuit.hpp"

#include <span>

namespace topolife::detail {

/// Gives `code`, which has its shape, machine code for the circuit. False where the build, the processor or the system
/// does not allow that, which leaves the circuit to the interpreter.
bool assemble(std::span<const gate> gates, std::span<const wire> outputs, program& code);

}  // namespace topolife::detail
