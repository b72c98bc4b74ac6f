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

/// Which mark of a sheet lies uppermost at several points in each pixel. Painting a frame is then only a look-up,
/// and the sheet's polygons are no longer needed.
class raster {
 public:
  explicit raster(const sheet& page);

  image paint(std::span<const colour> colours) const;

 private:
  void cover(const polygon& shape, std::uint32_t number);

  int width_;
  int height_;
  std::vector<sheet::filling> fillings_;  // Of each mark.
  std::size_t fineness_;                  // Points along each side of a pixel: a power of two.
  std::size_t columns_;
  std::size_t rows_;
  reservation memory_;
  std::vector<std::uint32_t> uppermost_;  // One more than the mark's number, or zero for bare paper.
  std::vector<double> crossings_;
};

}  // namespace topolife::detail
