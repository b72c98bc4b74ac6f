#pragma once

#include <topolife/world.hpp>

namespace server {

/// As much of a world as another topology has room for. Cells keep their places, unless the pattern comes from a grid
/// that is numbered otherwise and would hang over an edge; it is then put in the middle.
topolife::any_world carried_to(const topolife::any_world& w, const topolife::any_space& target);

/// `shown` is `original` as it was carried to another lattice, and has since been drawn on. This gives it back the
/// cells that there was no room for, on a lattice that holds both. Nothing unless the two have as many dimensions.
std::optional<topolife::any_world> with_cells_left_out(const topolife::any_world& shown,
                                                       const topolife::any_world& original);

}  // namespace server
