#include "base/text/message.hpp"
#include "encoders.hpp"

#include <cmath>

namespace topolife::detail {
namespace {

std::string base64(std::string_view bytes) {
  constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t first = 0; first < bytes.size(); first += 3) {
    const std::string_view group = bytes.substr(first, 3);
    unsigned bits = 0;
    for (std::size_t k = 0; k < 3; ++k)
      bits = bits << 8 | (k < group.size() ? static_cast<unsigned char>(group[k]) : 0U);
    for (std::size_t k = 0; k < 4; ++k) text += k <= group.size() ? alphabet[bits >> (18 - (6 * k)) & 63] : '=';
  }
  return text;
}

std::string in_hex(colour one) {
  std::string text = "#";
  for (const unsigned channel : {one.red, one.green, one.blue}) {
    for (const unsigned digit : {channel / 16, channel % 16}) text += std::string_view("0123456789abcdef")[digit];
  }
  return text;
}

/// Coordinates are whole tenths of a pixel, which is short and owes nothing to the locale.
constexpr int units_a_pixel = 10;

/// libxml2 refuses 10 MB in one attribute, or in a run of long ones, so a large image goes in as thin bands. Each laps
/// the next by a row, or a viewer that scales them would show the paper between.
std::string embedded(const image& picture) {
  constexpr std::size_t most_pixels_whole = 1 << 21;
  constexpr int pixels_a_band = 1 << 15;
  const int band_rows = picture.pixels.size() <= most_pixels_whole ? picture.height : pixels_a_band / picture.width;
  std::string text;
  for (int top = 0; top < picture.height; top += band_rows) {
    const int rows = std::min(band_rows + 1, picture.height - top);
    const auto first = picture.pixels.begin() + (std::ptrdiff_t{top} * picture.width);
    const image band{picture.width, rows, {first, first + (std::ptrdiff_t{rows} * picture.width)}};
    text += concat(R"(<image y=")", top * units_a_pixel, R"(" width=")", band.width * units_a_pixel, R"(" height=")",
                   rows * units_a_pixel, R"(" style="image-rendering:pixelated" href="data:image/png;base64,)",
                   base64(encode_png(band)), "\"/>\n");
  }
  return text;
}

std::string path_around(const polygon& shape) {
  std::string path;
  for (const vertex& corner : shape) {
    path += concat(path.empty() ? 'M' : ' ', std::lround(corner.x * units_a_pixel), ' ',
                   std::lround(corner.y * units_a_pixel));
  }
  return path + 'z';
}

}  // namespace

std::string encode_svg(const sheet& page, std::span<const colour> colours, std::int64_t generation) {
  constexpr std::size_t most_polygons = 70'000;
  const std::string whole =
      concat(R"(width=")", page.width * units_a_pixel, R"(" height=")", page.height * units_a_pixel, '"');
  std::string text = concat(R"(<svg xmlns="http://www.w3.org/2000/svg" width=")", page.width, R"(" height=")",
                            page.height, R"(" viewBox="0 0 )", page.width * units_a_pixel, ' ',
                            page.height * units_a_pixel, '"', page.is_crisp ? R"( shape-rendering="crispEdges")" : "",
                            ">\n<title>Generation ", generation, "</title>\n");
  if (page.marks.size() > most_polygons) return concat(text, embedded(raster(page).paint(colours)), "</svg>\n");
  text += concat("<rect ", whole, R"( fill=")", in_hex(paper), "\"/>\n");
  for (const sheet::mark& one : page.marks) {
    text += concat(R"(<path fill=")", in_hex(one.fill.from(colours)), R"(" d=")", path_around(one.shape), "\"/>\n");
  }
  return text + "</svg>\n";
}

}  // namespace topolife::detail
