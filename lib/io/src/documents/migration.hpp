#pragma once

#include "patterns/pattern.hpp"

namespace topolife::detail {

/// Rewrites the header of a file from an earlier release, so that it says in today's words what it meant then.
void migrate(pattern_header& header);

}  // namespace topolife::detail
