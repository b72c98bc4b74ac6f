#pragma once

#include <topolife/detail/topology_data.hpp>

namespace topolife::detail {

/// Throws unless an array of this length has a state for each point of the box, or else for each cell.
void require_length(const topology_data& topology, std::size_t length, const std::optional<any_region>& part);

}  // namespace topolife::detail
