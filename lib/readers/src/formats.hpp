#pragma once

#include "bytes/optional_readers.hpp"

namespace topolife::detail {

grey_image read_png(std::string_view bytes);
void read_graphml(std::string_view text, const graph_visitor& visit);

}  // namespace topolife::detail
