#pragma once

#include "engines/runner.hpp"

namespace topolife::detail {

/// Whether empty space stays empty, and each cell has few enough links for them to be kept.
bool suits_frontier(const job& task);

runner_ptr start_frontier(const job& task);

}  // namespace topolife::detail
