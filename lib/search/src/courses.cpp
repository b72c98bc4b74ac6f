#include "courses.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace topolife::detail {
namespace {

/// Times are worked out as doubles, which are exact enough up to this.
constexpr std::int64_t furthest_time = std::int64_t{1} << 48;

course course_of(const sighted_object& one) {
  const specimen& kind = *one.kind;
  if (kind.along_tube) return {kind.along_tube->range, one.offset, kind.along_tube->shift, kind.along_tube->period};
  return {kind.range, one.offset, kind.shift, kind.period};
}

std::vector<meeting> meetings_among(std::span<const sighted_object> objects, const any_point& apart) {
  std::vector<meeting> meetings;
  for (const sighted_object& ship : objects) {
    for (const sighted_object& other : ship.kind->moves ? objects : objects.first(0)) {
      if (&other == &ship) continue;
      std::optional<meeting> found = meeting_of(course_of(ship), course_of(other), apart);
      if (!found) continue;
      // Two that fly side by side have shown all that they will do after a common period or two.
      if (std::isinf(found->last))
        found->last = 2 * static_cast<double>(std::lcm(course_of(ship).period, course_of(other).period));
      meetings.push_back(*found);
    }
  }
  return meetings;
}

/// The last time, up to the one given, at which all the objects are in their first phases.
std::int64_t last_in_step(std::span<const sighted_object> objects, std::int64_t time) {
  std::int64_t common = 1;
  for (const sighted_object& one : objects) {
    const std::int64_t period = course_of(one).period;
    if (common / std::gcd(common, period) > time / period) return 0;
    common = std::lcm(common, period);
  }
  return time - (time % common);
}

}  // namespace

std::optional<meeting> meeting_of(const course& one, const course& other, const any_point& apart) {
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
    if (closing == 0 && (low > 0 || high < 0)) return std::nullopt;
    if (closing == 0) continue;
    first = std::max(first, std::min(low / closing, high / closing));
    last = std::min(last, std::max(low / closing, high / closing));
  }
  return first <= last && last > 0 ? std::optional(meeting{first, last}) : std::nullopt;
}

std::optional<std::vector<spell>> spells_of_meetings(std::span<const sighted_object> objects, const any_point& apart) {
  constexpr std::int64_t shortest_skip = 1024;
  std::vector<meeting> meetings = meetings_among(objects, apart);
  std::ranges::sort(meetings, {}, &meeting::first);
  std::vector<spell> spells;
  for (const meeting& one : meetings) {
    if (one.last > static_cast<double>(furthest_time)) return std::nullopt;
    const std::int64_t first = last_in_step(objects, static_cast<std::int64_t>(one.first));
    if (spells.empty() || first > spells.back().end + shortest_skip) spells.push_back({first, first});
    spells.back().end = std::max(spells.back().end, static_cast<std::int64_t>(std::ceil(one.last)));
  }
  return spells;
}

sighted_object moved_on(const sighted_object& one, std::int64_t time) {
  if (time == 0 || !one.kind->moves) return one;
  const course way = course_of(one);
  return {one.kind, one.offset + (way.shift * (time / way.period))};
}

}  // namespace topolife::detail
