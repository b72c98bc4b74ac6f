#pragma once

#include <topolife/polygon.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

// Arithmetic on vertices and polygons.
namespace topolife::detail {

inline vertex operator+(const vertex& a, const vertex& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline vertex operator-(const vertex& a, const vertex& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline vertex operator*(double factor, const vertex& v) { return {factor * v.x, factor * v.y, factor * v.z}; }

inline double length_of(const vertex& v) { return std::sqrt((v.x * v.x) + (v.y * v.y) + (v.z * v.z)); }

inline vertex centre_of(const polygon& shape) {
  vertex sum;
  for (const vertex& corner : shape) sum = sum + corner;
  return (1 / static_cast<double>(shape.size())) * sum;
}

/// The mean distance from the centre to a corner.
inline double radius_of(const polygon& shape) {
  const vertex centre = centre_of(shape);
  double sum = 0;
  for (const vertex& corner : shape) sum += length_of(corner - centre);
  return sum / static_cast<double>(shape.size());
}

inline polygon rectangle(double x, double y, double width, double height) {
  return {{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}};
}

/// The smallest upright rectangle around some vertices, as seen along z.
struct frame {
  double left = std::numeric_limits<double>::max();
  double top = left;
  double right = -left;
  double bottom = -left;

  void include(const polygon& shape) {
    for (const vertex& corner : shape) {
      left = std::min(left, corner.x);
      right = std::max(right, corner.x);
      top = std::min(top, corner.y);
      bottom = std::max(bottom, corner.y);
    }
  }
  double longest_side() const { return std::max(right - left, bottom - top); }
};

}  // namespace topolife::detail
