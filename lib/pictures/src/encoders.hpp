#pragma once

#include "raster.hpp"

#include <string>

namespace topolife::detail {

std::string encode_png(const image& picture);

/// Polygons, unless there are so many that a PNG inside the SVG serves better.
std::string encode_svg(const sheet& page, const any_world& w);

/// `colours_of` gives the sheet's colours for a frame, and is asked more than once.
std::string encode_gif(const raster& points, std::size_t frames,
                       const std::function<std::vector<colour>(std::size_t)>& colours_of,
                       std::chrono::milliseconds delay);

}  // namespace topolife::detail
