#pragma once

#include "command/request.hpp"

namespace command {

/// `topolife run` and `topolife play`. Gives the exit status, or throws.
int run(const request& wanted);

}  // namespace command
