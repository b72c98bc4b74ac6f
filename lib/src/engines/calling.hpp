#pragma once

#include "engines/runner.hpp"

namespace topolife::detail {

/// So many calls take about as long as learning a small rule and making its circuit.
inline constexpr double calls_to_compile = 1 << 21;

/// Runs any rule on a finite world, a byte to a cell, by calling it.
runner_ptr start_calling(const job& task);

}  // namespace topolife::detail
