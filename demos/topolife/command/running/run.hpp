#pragma once

#include "command/running/crew.hpp"

namespace command {

/// `topolife run` and `topolife play`. Gives the exit status, or throws.
int run(const request& wanted, const crew& processes);

}  // namespace command
