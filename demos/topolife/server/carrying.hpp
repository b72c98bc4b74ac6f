#pragma once

#include <topolife/world.hpp>

namespace server {

/// As much of a world as another topology has room for. Cells keep their places, unless the pattern comes from a grid
/// that is numbered otherwise and would hang over an edge; it is then put in the middle.
topolife::any_world carried_to(const topolife::any_world& w, const topolife::any_space& target);

}  // namespace server
