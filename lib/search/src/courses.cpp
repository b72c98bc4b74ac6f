#include "courses.hpp"

#include <algorithm>
#include <limits>

namespace topolife::detail {

double last_meeting(const course& one, const course& other, const any_point& apart) {
  const auto speed = [](const course& way, std::size_t axis) {
    return static_cast<double>(way.shift[axis]) / static_cast<double>(way.period);
  };
  double first = 0;
  double last = std::numeric_limits<double>::infinity();
  for (std::size_t axis = 0; axis < apart.size() && first <= last; ++axis) {
    const coordinate gap = other.offset[axis] - one.offset[axis];
    const coordinate slack = apart[axis] + std::abs(one.shift[axis]) + std::abs(other.shift[axis]);
    const auto low = static_cast<double>(gap + other.range.min[axis] - one.range.max[axis] - slack);
    const auto high = static_cast<double>(gap + other.range.max[axis] - one.range.min[axis] + slack);
    const double closing = speed(one, axis) - speed(other, axis);
    if (closing == 0 && (low > 0 || high < 0)) return 0;
    if (closing == 0) continue;
    first = std::max(first, std::min(low / closing, high / closing));
    last = std::min(last, std::max(low / closing, high / closing));
  }
  return first > last ? 0 : last;
}

}  // namespace topolife::detail
