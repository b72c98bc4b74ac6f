// Pictures with a pixel for each cell, in which the dark ones are alive.
#include "bytes/optional_readers.hpp"
#include "patterns/formats.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

constexpr std::string_view white_space = " \t\r\n";

void skip_blanks_and_comments(std::string_view& rest) {
  while (!rest.empty() && (rest.starts_with('#') || white_space.find(rest.front()) != std::string_view::npos))
    rest.remove_prefix(rest.starts_with('#') ? std::min(rest.find_first_of("\r\n"), rest.size()) : 1);
}

std::size_t take_side(std::string_view& rest) {
  skip_blanks_and_comments(rest);
  const std::string_view word = rest.substr(0, rest.find_first_of(" \t\r\n#"));
  rest.remove_prefix(word.size());
  const std::optional<std::uint32_t> side = parse_integer<std::uint32_t>(word);
  if (!side || *side == 0) fail("a PBM's header has its width and its height, and this has ", quote(word));
  return *side;
}

grey_image read_pbm(std::string_view bytes) {
  const bool is_packed = bytes[1] == '4';
  std::string_view rest = bytes.substr(2);
  grey_image image{take_side(rest)};
  const std::size_t height = take_side(rest);
  const std::size_t row_bytes = is_packed ? (image.width + 7) / 8 : image.width;
  if (rest.size() <= row_bytes * height) fail("the PBM has fewer pixels than its header says, so it was cut short");
  image.pixels.reserve(image.width * height);
  for (std::size_t y = 0; y < height; ++y) {
    for (std::size_t x = 0; x < image.width; ++x) {
      if (!is_packed) skip_blanks_and_comments(rest);
      const bool is_black =
          is_packed ? (rest[1 + (y * row_bytes) + (x / 8)] >> (7 - (x % 8)) & 1) != 0 : consume(rest, "1");
      if (!is_packed && !is_black && !consume(rest, "0"))
        fail("row ", y + 1, " of the PBM ",
             rest.empty() ? "is cut short" : "has " + quote(rest.substr(0, 1)) + " for a pixel");
      image.pixels.push_back(is_black ? 0 : 255);
    }
  }
  if (!is_packed) skip_blanks_and_comments(rest);
  if (!is_packed && !rest.empty()) fail("the PBM has more pixels than its header says");
  return image;
}

}  // namespace

std::optional<pattern> read_picture(std::string_view bytes, pattern_reading as) {
  const bool is_netpbm =
      bytes.size() > 2 && bytes[0] == 'P' && is_digit(bytes[1]) && white_space.find(bytes[2]) != std::string_view::npos;
  const bool is_png = bytes.starts_with("\x89PNG");
  if (bytes.starts_with("GIF8") || bytes.starts_with("\xff\xd8\xff") ||
      (is_netpbm && bytes[1] != '1' && bytes[1] != '4'))
    fail("this is a picture in GIF, JPEG, PGM or PPM; of pictures, only PBM and PNG open as patterns");
  if (!is_netpbm && !is_png) return std::nullopt;

  grey_image image = is_png ? readers_for("PNG").png(bytes) : read_pbm(bytes);
  std::vector<std::string> warnings;
  const auto [darkest, lightest] = std::ranges::minmax(image.pixels);
  const auto is_between = [darkest, lightest](int grey) { return grey != darkest && grey != lightest; };
  const int threshold = darkest == lightest ? 127 : (darkest + lightest) / 2;
  const auto is_dark = [threshold](int grey) { return grey <= threshold; };
  if (std::ranges::any_of(image.pixels, is_between))
    warnings.emplace_back(
        "the picture has more than two shades; each pixel was taken as one cell, by the extreme that it is nearer");
  if (is_png && as == pattern_reading::unsaid &&
      2 * std::ranges::count_if(image.pixels, is_dark) > std::ssize(image.pixels))
    warnings.emplace_back(
        "the dark pixels, which are most of them, were taken as alive; --as negative takes the light ones, and --as "
        "grid the dark");
  for (std::uint8_t& pixel : image.pixels) pixel = is_dark(pixel) != (as == pattern_reading::negative) ? 1 : 0;
  pattern file = pattern_of_grid(image.width, std::move(image.pixels));
  file.warnings = std::move(warnings);
  return file;
}

}  // namespace topolife::detail
