// Moves a folded plane without unfolding it, an axis at a time. A panel's cells come from a stretch of at most three
// others. For most panels those stretches are the same words, and only the lanes differ by one rotation, so the same
// copies that fill a halo move them all together.

#include "layouts/folded_shift.hpp"

#include "base/arithmetic.hpp"

#include <map>

namespace topolife::detail {
namespace {

/// Along one axis: where a stretch of words goes and comes from, how long it is, and how far its lanes are rotated.
using shift_route = std::tuple<coordinate, coordinate, coordinate, int>;

std::map<shift_route, word> routes_along(const folded_layout& places, std::size_t axis, coordinate distance) {
  const folded_axis& along = places.axes()[axis];
  const bool wraps = places.grid().axes()[axis].ends == gluing::wrapped;
  std::map<shift_route, word> lanes_of_route;
  for (coordinate number = 0; number < along.panels; ++number) {
    const coordinate end = wraps ? along.end_of(number) : std::min(along.end_of(number), along.length + distance);
    for (coordinate place = wraps ? number * along.panel : std::max(number * along.panel, distance); place < end;) {
      const coordinate source = floor_mod(place - distance, along.length);
      const coordinate home = along.home(source);
      const coordinate count = std::min(end - place, along.end_of(home) - source);
      const auto rotation = static_cast<int>(floor_mod((number - home) * along.spacing, word_bits));
      lanes_of_route[{along.word_of(place, number), along.word_of(source, home), count, rotation}] |=
          lanes_of_panel(places.axes(), axis, number);
      place += count;
    }
  }
  return lanes_of_route;
}

plane shifted_along(const folded_layout& places, const plane& bits, std::size_t axis, coordinate distance) {
  const coordinate stride = places.axes()[axis].stride;
  const coordinate all_words = places.axes().back().stride * places.axes().back().pitch;
  const std::map<shift_route, word> routes = routes_along(places, axis, distance);
  plane result = plane::zeroed(places.words(), places.margin());
  for (coordinate line = 0; line < all_words; line += stride * places.axes()[axis].pitch) {
    for (const auto& [route, lanes] : routes) {
      const auto [to, from, count, rotation] = route;
      merge_lanes({result.data() + line + (to * stride), static_cast<std::size_t>(count * stride)},
                  bits.data() + line + (from * stride), rotation, lanes, lanes);
    }
  }
  return result;
}

}  // namespace

plane shifted_plane(const folded_layout& places, const plane& bits, const any_point& by) {
  plane result = shifted_along(places, bits, 0, by[0]);
  for (std::size_t axis = 1; axis < by.size(); ++axis) {
    if (by[axis] != 0) result = shifted_along(places, result, axis, by[axis]);
  }
  return result;
}

}  // namespace topolife::detail
