#pragma once

#include "raster.hpp"

#include <memory>
#include <string>

namespace topolife::detail {

std::string encode_png(const image& picture);

/// Polygons, unless there are so many that a PNG inside the SVG serves better.
std::string encode_svg(const sheet& page, const any_world& w);

/// `colours_of` gives the sheet's colours for a frame, and is asked more than once.
std::string encode_gif(const raster& points, std::size_t frames,
                       const std::function<std::vector<colour>(std::size_t)>& colours_of,
                       std::chrono::milliseconds delay);

/// As much of a world as a GIF will need.
struct film_frame;
std::shared_ptr<const film_frame> frame_of(const any_world& w, const pictures::style& look);

std::string gif_of(std::span<const std::shared_ptr<const film_frame>> frames, const pictures::style& look);

}  // namespace topolife::detail
