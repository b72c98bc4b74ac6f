#pragma once

#include "server/board.hpp"
#include "server/question.hpp"

namespace server {

/// The board after one of the changes that the page records: a space, a rule, a pattern, a filling or strokes. The
/// same change to the same board always gives the same result, which is how a world is rebuilt.
board changed(const board& before, const question& change);

/// What the first change is made to.
board blank_board();

/// The cell that the page means: a point of a lattice, or else a place among the cells that are shown.
std::optional<topolife::any_cell> cell_from(const board& table, const json& place);

}  // namespace server
