#pragma once

#include "backends/loop_body.hpp"

namespace topolife::detail {

/// Looks for a shorter body of two-operand steps that stores the same bits. Each of `attempts` takes some microseconds.
/// A body with shifts or many loads is given back as it is.
fused_loop shrunk(fused_loop body, std::size_t attempts);

}  // namespace topolife::detail
