#include <topolife/point.hpp>

#include "base/text/message.hpp"

#include <ostream>

namespace topolife {
namespace {

std::size_t checked_dimensions(std::size_t dimensions) {
  if (dimensions > max_dimensions) {
    detail::fail<limit_error>("a point of ", dimensions, " coordinates passes the limit of ", max_dimensions);
  }
  return dimensions;
}

}  // namespace

any_point::any_point(std::span<const coordinate> coordinates) : size_(checked_dimensions(coordinates.size())) {
  std::ranges::copy(coordinates, values_.begin());
}

any_point any_point::filled(std::size_t dimensions, coordinate value) {
  any_point p;
  p.size_ = checked_dimensions(dimensions);
  std::fill_n(p.values_.begin(), dimensions, value);
  return p;
}

void any_point::require_size(std::size_t dimensions) const {
  if (size_ != dimensions) detail::fail("the point ", *this, " should have ", dimensions, " coordinates, not ", size_);
}

std::string to_string(const any_point& p) { return '(' + detail::joined(p, ", ") + ')'; }

std::ostream& operator<<(std::ostream& out, const any_point& p) { return out << to_string(p); }

}  // namespace topolife
