#pragma once

#include "engines/runner.hpp"

namespace topolife::detail {

/// For finitely many live cells, on any topology.
runner_ptr start_sparse(const job& task);

}  // namespace topolife::detail
