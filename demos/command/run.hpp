#pragma once

#include "command/request.hpp"

namespace command {

/// `topolife run`. Gives the exit status, or throws.
int run(const request& wanted);

}  // namespace command
