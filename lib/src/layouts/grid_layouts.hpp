#pragma once

#include "layouts/flat_layout.hpp"
#include "layouts/folded_layout.hpp"

#include <variant>

namespace topolife::detail {

/// A bounded lattice is laid out in one of two ways, and a kernel may need to know which.
using grid_layout_ptr = std::shared_ptr<const std::variant<folded_layout, flat_layout>>;

/// Folded where the halo is a fair share of the planes, and otherwise flat. It is kept with the topology.
grid_layout_ptr grid_layout_of(const topology_data& topology);

/// Whichever it is.
std::shared_ptr<const grid_layout> any_layout(const grid_layout_ptr& places);

}  // namespace topolife::detail
