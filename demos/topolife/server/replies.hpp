#pragma once

#include "server/board.hpp"
#include "server/question.hpp"

#include <stop_token>

// What the page may ask about a world. `page/replies.js` lists the fields of each answer.
namespace server {

/// The bundled rules, patterns and tilings.
answer catalogue();

/// What the controls say, and a byte for each cell in view: its state or, for a `block` of many, their density.
answer frame_of(const board& table, const question& asked);

/// Where the cells lie, and which of the kinds of cell in `offered` this topology could have instead.
answer shape_of(const board& table, const question& asked);

/// The cell at a `place`, which may be across a seam, with its name and its neighbours.
answer cell_of_board(const board& table, const question& asked);

/// What the world settles into.
answer objects_of(const board& table, const std::stop_token& stop);

}  // namespace server
