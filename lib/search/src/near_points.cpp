#include "near_points.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

/// Along the axes between the first and the last.
bool are_near_within(const any_cell& one, const any_cell& other, const any_point& apart) {
  for (std::size_t axis = 1; axis + 1 < apart.size(); ++axis) {
    if (std::abs(one.coordinates()[axis] - other.coordinates()[axis]) > apart[axis]) return false;
  }
  return true;
}

}  // namespace

disjoint_sets join_within(const cell_list& points, const any_point& apart) {
  struct entry {
    coordinate height;
    coordinate x;
    std::size_t number;
  };
  std::vector<entry> by_height;
  by_height.reserve(points.size());
  for (const placed_state& one : points)
    by_height.push_back({one.cell.coordinates().back(), one.cell.coordinates().front(), by_height.size()});
  const auto place_of = [](const entry& one) { return std::pair(one.height, one.x); };
  if (!std::ranges::is_sorted(by_height, {}, place_of)) std::ranges::sort(by_height, {}, place_of);

  // For each height within reach, the first cell there that may be near this one. They only ever move on.
  const std::size_t last = apart.size() - 1;
  std::vector<std::size_t> firsts(static_cast<std::size_t>(last == 0 ? 0 : apart[last]) + 1);
  disjoint_sets sets(points.size());
  for (std::size_t place = 0; place < by_height.size(); ++place) {
    const entry& one = by_height[place];
    firsts[0] = place + 1;
    for (coordinate rise = 0; std::size_t& first : firsts) {
      const coordinate height = one.height + rise++;
      const std::pair end(last == 0 ? one.x + apart[0] : height, one.x + apart[0]);
      while (first < by_height.size() && place_of(by_height[first]) < std::pair(height, one.x - apart[0])) ++first;
      for (std::size_t other = first; other < by_height.size() && place_of(by_height[other]) <= end; ++other) {
        if (last < 2 || are_near_within(points[one.number].cell, points[by_height[other].number].cell, apart))
          sets.join(one.number, by_height[other].number);
      }
    }
  }
  return sets;
}

}  // namespace topolife::detail
