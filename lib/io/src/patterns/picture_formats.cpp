// Pictures with a pixel for each cell, in which the dark ones are alive.
#include "bytes/fields.hpp"
#include "bytes/optional_readers.hpp"
#include "patterns/formats.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

constexpr std::string_view white_space = " \t\r\n";
constexpr std::string_view too_few_pixels = "the PBM has fewer pixels than its header says, so it was cut short";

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

/// One byte of white space parts the header from the pixels, which may themselves start with such a byte. So a second
/// is taken only as the rest of a Windows line end, where the header's other lines or the file's length bear that out.
void skip_to_packed_pixels(std::string_view bytes, std::string_view& rest, std::size_t pixel_bytes) {
  const bool has_windows_lines = bytes.substr(0, bytes.size() - rest.size()).find("\r\n") != std::string_view::npos;
  if (rest.starts_with('#')) rest.remove_prefix(std::min(rest.find_first_of("\r\n"), rest.size()));
  const bool ends_in_two = rest.starts_with("\r\n") && (has_windows_lines || rest.size() > pixel_bytes + 1);
  take_bytes(rest, ends_in_two ? 2 : 1, too_few_pixels);
}

/// Whether each pixel is black. What follows them is left in `rest`.
budgeted_vector<any_state> take_packed_pixels(std::string_view bytes, std::string_view& rest, std::size_t width,
                                              std::size_t height) {
  const std::size_t row_bytes = (width + 7) / 8;
  skip_to_packed_pixels(bytes, rest, row_bytes * height);
  const std::string_view packed = take_bytes(rest, row_bytes * height, too_few_pixels);
  budgeted_vector<any_state> pixels("the picture", width * height);
  for (std::size_t y = 0; y < height; ++y) {
    for (std::size_t x = 0; x < width; ++x)
      pixels[(y * width) + x] = (packed[(y * row_bytes) + (x / 8)] >> (7 - (x % 8)) & 1) != 0 ? 1 : 0;
  }
  return pixels;
}

budgeted_vector<any_state> take_written_pixels(std::string_view& rest, std::size_t width, std::size_t height) {
  if (rest.size() <= width * height) fail(too_few_pixels);
  budgeted_vector<any_state> pixels("the picture", width * height);
  for (std::size_t k = 0; k < pixels.size(); ++k) {
    skip_blanks_and_comments(rest);
    pixels[k] = consume(rest, "1") ? 1 : 0;
    if (pixels[k] == 0 && !consume(rest, "0")) {
      fail("row ", (k / width) + 1, " of the PBM ",
           rest.empty() ? "is cut short" : "has " + quote(rest.substr(0, 1)) + " for a pixel");
    }
  }
  skip_blanks_and_comments(rest);
  return pixels;
}

int shade_on_white(grey_image::pixel pixel) { return pixel.light + (grey_image::full - pixel.opacity); }

/// Whether it is drawn in one light colour on nothing, and so would hardly show on white.
bool is_light_on_clear(const grey_image& image) {
  const auto [faintest, boldest] = std::ranges::minmax(image.pixels, {}, &grey_image::pixel::opacity);
  const auto is_other_colour = [boldest](grey_image::pixel pixel) {
    return pixel.opacity == boldest.opacity && pixel.light != boldest.light;
  };
  return faintest.opacity < boldest.opacity && 2 * boldest.light > boldest.opacity &&
         std::ranges::none_of(image.pixels, is_other_colour);
}

/// Whether white is drawn on nothing beside other light colours, so that it may be meant as cells too.
bool hides_white(const grey_image& image, int darkest) {
  const auto is_clear = [](grey_image::pixel pixel) { return pixel.opacity == 0; };
  const auto is_white = [](grey_image::pixel pixel) { return pixel.light == grey_image::full; };
  return 2 * darkest > grey_image::full && std::ranges::any_of(image.pixels, is_clear) &&
         std::ranges::any_of(image.pixels, is_white);
}

}  // namespace

pattern read_pbm(std::string_view bytes, pattern_reading as) {
  const bool is_packed = bytes[1] == '4';
  std::string_view rest = bytes.substr(2);
  const std::size_t width = take_side(rest);
  const std::size_t height = take_side(rest);
  budgeted_vector<any_state> cells =
      is_packed ? take_packed_pixels(bytes, rest, width, height) : take_written_pixels(rest, width, height);
  if (as == pattern_reading::negative) {
    for (any_state& cell : cells) cell = cell == 0 ? 1 : 0;
  }
  pattern file = pattern_of_grid(width, std::move(cells));
  if (rest.empty()) return file;
  const std::string surplus = counted(std::ssize(rest), "byte");
  if (!is_packed) fail("the PBM has more pixels than its header says");
  if (!consists_of(rest, "\r\n") && !rest.starts_with("P4"))
    fail("the PBM has ", surplus, " more than its header says");
  file.warnings.push_back(concat("what follows the PBM's last row, ", surplus, ", was left out"));
  return file;
}

pattern read_png_pattern(std::string_view bytes, pattern_reading as) {
  grey_image image = readers_for("PNG").png(bytes);
  // There is only one thing that such a picture can mean, so it is inked in and has no negative.
  const bool is_inked_in = is_light_on_clear(image);
  if (is_inked_in) {
    for (grey_image::pixel& pixel : image.pixels) pixel.light = 0;
  }
  const bool takes_light = as == pattern_reading::negative && !is_inked_in;

  const auto [darkest_pixel, lightest_pixel] = std::ranges::minmax(image.pixels, {}, shade_on_white);
  const int darkest = shade_on_white(darkest_pixel);
  const int lightest = shade_on_white(lightest_pixel);
  const int threshold = (darkest == lightest ? grey_image::full : darkest + lightest) / 2;
  const auto is_dark = [threshold](int shade) { return shade <= threshold; };
  const auto is_between = [darkest, lightest](int shade) { return shade != darkest && shade != lightest; };

  std::vector<std::string> warnings;
  if (std::ranges::any_of(image.pixels, is_between, shade_on_white))
    warnings.emplace_back(
        "the picture has more than two shades; each pixel was taken as one cell, by the extreme that it is nearer");
  if (hides_white(image, darkest))
    warnings.emplace_back("the white pixels were taken to be the same as the clear ones");
  if (as == pattern_reading::unsaid && !is_inked_in &&
      2 * std::ranges::count_if(image.pixels, is_dark, shade_on_white) > std::ssize(image.pixels))
    warnings.emplace_back(
        "the dark pixels, which are most of them, were taken as alive; --as negative takes the light ones, and --as "
        "grid the dark");
  budgeted_vector<any_state> cells("the picture", image.pixels.size());
  std::ranges::transform(image.pixels, cells.begin(), [&](grey_image::pixel pixel) -> any_state {
    return is_dark(shade_on_white(pixel)) != takes_light ? 1 : 0;
  });
  pattern file = pattern_of_grid(image.width, std::move(cells));
  file.warnings = std::move(warnings);
  return file;
}

}  // namespace topolife::detail
