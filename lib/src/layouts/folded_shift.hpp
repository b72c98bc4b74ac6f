#pragma once

#include "layouts/folded_layout.hpp"

namespace topolife::detail {

/// The plane with every cell moved by `by`, on a lattice whose gluing is plain. Cells that pass an open edge are lost.
/// It is not sealed.
plane shifted_plane(const folded_layout& places, const plane& bits, const any_point& by);

}  // namespace topolife::detail
