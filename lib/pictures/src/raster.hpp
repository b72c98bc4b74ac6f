#pragma once

#include "sheet.hpp"

#include <cstdint>

namespace topolife::detail {

struct image {
  int width;
  int height;
  /// In reading order.
  std::vector<colour> pixels;
};

/// Which mark of a sheet lies uppermost at several points in each pixel. Painting a frame is then only a look-up.
class raster {
 public:
  explicit raster(const sheet& page);

  image paint(const any_world& w) const;

 private:
  void cover(const polygon& shape, std::uint32_t number);

  const sheet& page_;
  std::size_t fineness_;  // Points along each side of a pixel.
  std::size_t columns_;
  std::size_t rows_;
  reservation memory_;
  std::vector<std::uint32_t> uppermost_;  // One more than the mark's number, or zero for bare paper.
  std::vector<double> crossings_;
};

}  // namespace topolife::detail
