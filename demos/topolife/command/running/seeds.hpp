#pragma once

#include "command/running/crew.hpp"

namespace command {

/// Runs a soup for each seed, several at a time, and prints their summaries in order.
void run_seeds(const request& wanted, const topolife::setting& where, const crew& processes);

}  // namespace command
