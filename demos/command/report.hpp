#pragma once

#include "command/outcome.hpp"

#include <string>

namespace command {

/// One line, with no final newline.
std::string json_summary(const request& wanted, const outcome& result);

/// A line or two for people.
std::string plain_summary(const request& wanted, const outcome& result);

/// The display with the window and glyphs asked for; off a lattice, the list of live cells.
std::string picture_of(const request& wanted, const topolife::any_world& w);

bool fits_screen(const request& wanted, const topolife::any_world& w);

}  // namespace command
