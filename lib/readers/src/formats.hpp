#pragma once

#include "bytes/optional_readers.hpp"

namespace topolife::detail {

grey_image read_png(std::string_view bytes);
void read_graphml(std::string_view text, const graph_visitor& visit);
void read_through_assimp(std::string_view bytes, const char* extension, const mesh_visitor& visit);

}  // namespace topolife::detail
