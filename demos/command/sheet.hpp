#pragma once

#include <topolife/pictures/images.hpp>
#include <topolife/search/census.hpp>

#include <span>
#include <string>

namespace command {

/// Small pictures of the first kinds and of every ship, in rows. In SVG each has its code and count below it.
std::string sheet_of(std::span<const topolife::search::kind> kinds, const topolife::any_rule& rule,
                     topolife::pictures::image_format format);

}  // namespace command
