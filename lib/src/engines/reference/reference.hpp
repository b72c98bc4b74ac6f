#pragma once

#include "engines/runner.hpp"

namespace topolife::detail {

/// For a rule of values, which must keep the background uniform unless the topology is finite.
runner_ptr start_reference_on_values(const job& task);

}  // namespace topolife::detail
