#pragma once

#include "server/board.hpp"

// Worlds to start from.
namespace server {

/// All of a small finite topology. Of a vast lattice, a patch in the middle of the part that is `in_view`.
topolife::any_world soup_on(const board& table, std::uint64_t seed, const std::optional<topolife::any_region>& in_view);

/// Whether it is a bounded grid of squares, with room for a ship.
bool takes_ships(const topolife::any_space& topology);

/// Under Conway's rule: a line of spaceships along a strip, whose edge would wreck a glider, and otherwise a field of
/// gliders.
topolife::document fleet_on(const topolife::any_space& topology);

}  // namespace server
