#pragma once

#include "engines/runner.hpp"

namespace topolife::detail {

/// Runs any rule on a finite world, a byte to a cell, by calling it.
runner_ptr start_calling(const job& task);

}  // namespace topolife::detail
