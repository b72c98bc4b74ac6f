#include "courses.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace topolife::detail {
namespace {

course course_of(const sighted_object& one) {
  const specimen& kind = *one.kind;
  if (kind.along_tube) return {kind.along_tube->range, one.offset, kind.along_tube->shift, kind.along_tube->period};
  return {kind.range, one.offset, kind.shift, kind.period};
}

/// Two that fly side by side have shown all that they will do after a common period or two.
double time_together(const course& one, const course& other, const any_point& apart) {
  const double last = last_meeting(one, other, apart);
  return std::isinf(last) ? 2 * static_cast<double>(std::lcm(one.period, other.period)) : last;
}

}  // namespace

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

std::int64_t time_of_last_meeting(std::span<const sighted_object> objects, const any_point& apart) {
  double latest = 0;
  for (const sighted_object& ship : objects) {
    for (const sighted_object& other : ship.kind->moves ? objects : objects.first(0)) {
      if (&other != &ship) latest = std::max(latest, time_together(course_of(ship), course_of(other), apart));
    }
  }
  return static_cast<std::int64_t>(std::min(std::ceil(latest), 1e18));
}

}  // namespace topolife::detail
