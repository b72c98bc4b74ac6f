#pragma once

#include "base/cells/disjoint_sets.hpp"
#include "cell_list.hpp"

namespace topolife::detail {

/// Joins the points that are no further apart than `apart` along any axis. They are known by their places in the list,
/// which may be in any order.
disjoint_sets join_within(const cell_list& points, const any_point& apart);

}  // namespace topolife::detail
