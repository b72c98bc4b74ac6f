#include "formats.hpp"

#include <png.h>

#include <memory>

namespace topolife::detail {

grey_image read_png(std::string_view bytes) {
  png_image header{};
  header.version = PNG_IMAGE_VERSION;
  const std::unique_ptr<png_image, decltype(&png_image_free)> closer(&header, png_image_free);
  const auto check = [&header](int has_worked) {
    if (has_worked == 0) fail("the PNG cannot be read: ", printable(header.message));
  };
  check(png_image_begin_read_from_memory(&header, bytes.data(), bytes.size()));
  header.format = PNG_FORMAT_GRAY;
  // Deflate packs at most 1032 to 1, and a pixel is at least a bit.
  if (static_cast<double>(header.width) * header.height > 8 * 1032 * static_cast<double>(bytes.size()))
    fail("the PNG is too short for its size, so it was cut short");
  grey_image image{header.width};
  image.pixels.resize(std::size_t{header.width} * header.height);
  const png_color white{255, 255, 255};
  check(png_image_finish_read(&header, &white, image.pixels.data(), 0, nullptr));
  return image;
}

}  // namespace topolife::detail
