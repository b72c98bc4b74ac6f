#pragma once

#include "server/board.hpp"
#include "server/question.hpp"

namespace server {

/// The extensions of the formats that can hold a world, the best first.
std::vector<std::string> formats_for(const topolife::any_world& w, int states);

/// The bytes of a file in the `format` asked for. A picture heeds `surface`, `turn` and `tilt`.
answer download(const board& table, const question& asked);

}  // namespace server
