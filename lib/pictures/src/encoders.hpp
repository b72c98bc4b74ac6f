#pragma once

#include <topolife/pictures/images.hpp>

#include "raster.hpp"

#include <memory>
#include <string>

namespace topolife::detail {

std::string encode_png(const image& picture);

/// Polygons, unless there are so many that a PNG inside the SVG serves better.
std::string encode_svg(const sheet& page, std::span<const colour> colours, std::int64_t generation);

/// `colours_of` gives the sheet's colours for a frame, and is asked more than once.
std::string encode_gif(const raster& points, std::size_t frames,
                       const std::function<std::vector<colour>(std::size_t)>& colours_of,
                       std::chrono::milliseconds delay);

bool is_on_line(const any_space& topology);

/// An SVG or a PNG.
std::string still_of(std::span<const any_world> run, pictures::image_format format, const pictures::style& look);
std::string still_of(std::span<const number_world> run, pictures::image_format format, const pictures::style& look);

/// As much of a world as a GIF will need.
std::shared_ptr<const film_frame> frame_of(const any_world& w, const pictures::style& look);
std::shared_ptr<const number_frame> frame_of_numbers(const number_world& w, const pictures::style& look);

std::string gif_of(std::span<const std::shared_ptr<const film_frame>> frames, const pictures::style& look);
std::string gif_of(std::span<const std::shared_ptr<const number_frame>> frames, const pictures::style& look);

}  // namespace topolife::detail
