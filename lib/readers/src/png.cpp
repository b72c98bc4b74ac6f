#include "bytes/fields.hpp"
#include "formats.hpp"

#include <png.h>

#include <memory>

namespace topolife::detail {
namespace {

bool has_16_bits(std::string_view bytes) {
  constexpr std::size_t place_of_depth = 24;
  return bytes.size() > place_of_depth && bytes[place_of_depth] == 16;
}

/// libpng gives 16 bits only as linear light, and converting to that would make 0 and 1 the same. With no chunk to say
/// otherwise, it takes the samples to be linear already.
std::string without_colour_space(std::string_view bytes) {
  constexpr std::string_view complaint = "the PNG is cut short";
  constexpr std::size_t signature_bytes = 8;
  constexpr std::size_t frame_bytes = 12;  // A chunk's length, type and checksum.
  std::string kept(take_bytes(bytes, signature_bytes, complaint));
  while (bytes.size() >= frame_bytes && bytes.substr(4, 4) != "IDAT") {
    const std::string_view type = bytes.substr(4, 4);
    const std::string_view chunk =
        take_bytes(bytes, frame_bytes + whole_number_in(bytes.substr(0, 4), true), complaint);
    if (type != "gAMA" && type != "sRGB" && type != "iCCP" && type != "cICP") kept += chunk;
  }
  return kept += bytes;
}

}  // namespace

grey_image read_png(std::string_view bytes) {
  const bool is_deep = has_16_bits(bytes);
  const std::string linear = is_deep ? without_colour_space(bytes) : "";
  if (is_deep) bytes = linear;
  png_image header{};
  header.version = PNG_IMAGE_VERSION;
  const std::unique_ptr<png_image, decltype(&png_image_free)> closer(&header, png_image_free);
  const auto check = [&header](int has_worked) {
    if (has_worked == 0) fail("the PNG cannot be read: ", printable(header.message));
  };
  check(png_image_begin_read_from_memory(&header, bytes.data(), bytes.size()));
  header.format = is_deep ? PNG_FORMAT_LINEAR_Y_ALPHA : PNG_FORMAT_GA;
  // Deflate packs at most 1032 to 1, and a pixel is at least a bit.
  if (static_cast<double>(header.width) * header.height > 8 * 1032 * static_cast<double>(bytes.size()))
    fail("the PNG is too short for its size, so it was cut short");
  grey_image image{header.width};
  image.pixels.resize(std::size_t{header.width} * header.height);
  if (is_deep) {
    static_assert(sizeof(grey_image::pixel) == 2 * sizeof(png_uint_16));
    check(png_image_finish_read(&header, nullptr, image.pixels.data(), 0, nullptr));
    return image;
  }
  budgeted_vector<std::uint8_t> samples("the picture", 2 * image.pixels.size());
  check(png_image_finish_read(&header, nullptr, samples.data(), 0, nullptr));
  constexpr int widening = grey_image::full / 255;
  for (std::size_t k = 0; k < image.pixels.size(); ++k) {
    const int opacity = samples[(2 * k) + 1] * widening;
    image.pixels[k] = {static_cast<std::uint16_t>(samples[2 * k] * opacity / 255), static_cast<std::uint16_t>(opacity)};
  }
  return image;
}

}  // namespace topolife::detail
