#pragma once

#include "raster.hpp"

#include <string>

namespace topolife::detail {

std::string encode_png(const image& picture);

/// Polygons, unless there are so many that a PNG inside the SVG serves better.
std::string encode_svg(const sheet& page, const any_world& w);

std::string encode_gif(const sheet& page, std::span<const any_world> run, std::chrono::milliseconds delay);

}  // namespace topolife::detail
