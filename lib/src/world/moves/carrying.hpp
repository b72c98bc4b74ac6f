#pragma once

#include "stores/store.hpp"

// Moving cells one by one, which suits any store of any states.

namespace topolife::detail {

/// Where a cell goes to, or comes from; nothing if there is no such place.
using cell_route = std::function<std::optional<any_cell>(const any_cell&)>;

/// Takes each live cell to its image, in the order of `live_cells`. An image that is not in the target is an error. The
/// background stays, so the target must be able to have it.
store_ptr pushed(const store& cells, const topology_ptr& target, const cell_route& image_of);

/// Gives each cell of the target the state of its origin. The result is lazy, unless the target is finite.
store_ptr pulled(const store_ptr& cells, const topology_ptr& target, cell_route origin_of);

}  // namespace topolife::detail
