#pragma once

#include <topolife/pictures/images.hpp>
#include <topolife/search/census.hpp>

#include "command/census/tally.hpp"

#include <span>
#include <string>

namespace command {

/// The commonest, and then more of the ships and of what grows.
std::vector<tally::kind> kinds_for_sheet(const tally& counted);

/// Small pictures, in rows. Each has its code and count below it.
std::string sheet_of(std::span<const topolife::search::kind> shown, const topolife::any_rule& rule,
                     topolife::pictures::image_format format);

}  // namespace command
