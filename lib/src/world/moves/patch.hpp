#pragma once

#include <topolife/detail/topology_data.hpp>

namespace topolife::detail {

/// The cells that `patch` fills.
budgeted_vector<any_cell> cells_near_origin(const topology_data& topology, std::int64_t radius);

}  // namespace topolife::detail
