#include "base/text/message.hpp"
#include "encoders.hpp"

#include <png.h>

namespace topolife::detail {

std::string encode_png(const image& picture) {
  static_assert(sizeof(colour) == 3);
  png_image header{};
  header.version = PNG_IMAGE_VERSION;
  header.width = static_cast<png_uint_32>(picture.width);
  header.height = static_cast<png_uint_32>(picture.height);
  header.format = PNG_FORMAT_RGB;

  // Far more than deflate can add, even to noise.
  png_alloc_size_t size = (5 * picture.pixels.size()) + 1024;
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&header, bytes.data(), &size, 0, picture.pixels.data(), 0, nullptr) == 0) {
    fail("the PNG cannot be made: ", static_cast<const char*>(header.message));
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace topolife::detail
