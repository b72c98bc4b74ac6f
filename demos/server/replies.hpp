#pragma once

#include "server/board.hpp"

// What the page is sent, as JSON.
namespace server {

/// The bundled rules and patterns.
std::string catalogue_json();

/// The states of the cells shown, and what the status line says.
std::string frame_json(const topolife::document& contents, const topolife::pictures::scene& shown);

/// The same, with the cells' outlines.
std::string scene_json(const board& table);

/// The places among the cells shown of one's neighbours.
std::string neighbours_json(const board& table, std::size_t place);

std::string error_json(const field_error& problem);

}  // namespace server
