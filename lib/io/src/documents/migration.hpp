#pragma once

#include "patterns/pattern.hpp"

namespace topolife::detail {

/// Rewrites the header of a file from an earlier release, so that it says in today's words what it meant then.
void migrate(pattern_header& header);

/// A name for the neighbours under this rule, which `migrate` leaves as it is.
std::string neighbours_in_file(const stencil& neighbours, std::string_view rule);

}  // namespace topolife::detail
