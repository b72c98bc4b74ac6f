#include <topolife/memory.hpp>
#include <topolife/stencil.hpp>

#include "base/arithmetic.hpp"
#include "base/text/message.hpp"
#include "topology/geometry.hpp"

#include <cmath>
#include <cstdlib>
#include <limits>
#include <map>
#include <numeric>

namespace topolife {
namespace {

constexpr coordinate furthest_reach = 1'000'000;

int ball_size(stencil::norm measure, coordinate radius, std::size_t dimensions) {
  constexpr auto most = static_cast<double>(std::numeric_limits<int>::max());
  // Every ball holds this cube, which settles a hopeless case without counting it.
  const coordinate cube_side = (2 * (radius / static_cast<coordinate>(std::max<std::size_t>(dimensions, 1)))) + 1;
  const bool is_hopeless = std::pow(static_cast<double>(cube_side), static_cast<double>(dimensions)) > most;
  const any_region cube{any_point::filled(dimensions, -radius), any_point::filled(dimensions, radius)};
  const double total = is_hopeless ? most + 1 : detail::ball_offsets_in(measure, radius, cube, most);
  if (total > most) {
    detail::fail<limit_error>("a stencil of radius ", radius, " in ", dimensions,
                              " dimensions passes the limit of 2^31 - 1 neighbours");
  }
  return static_cast<int>(total) - 1;
}

/// Lists the offsets that agree with `offset` on every axis from `axes` up.
void list_ball(stencil::norm measure, coordinate allowance, std::size_t axes, any_point& offset,
               std::vector<any_point>& out) {
  if (axes == 0) {
    if (offset != any_point::filled(offset.size())) out.push_back(offset);
    return;
  }
  coordinate reach = 0;
  while (detail::allowance_after(measure, allowance, reach + 1) >= 0) ++reach;
  for (coordinate distance = -reach; distance <= reach; ++distance) {
    offset[axes - 1] = distance;
    list_ball(measure, detail::allowance_after(measure, allowance, distance), axes - 1, offset, out);
  }
}

void require_offsets(const std::vector<any_point>& offsets, std::size_t dimensions) {
  for (const any_point& offset : offsets) {
    if (offset.size() != dimensions || dimensions == 0) {
      detail::fail("the offset ", offset, " should have ", dimensions, " coordinates, as the rest of its stencil has");
    }
    if (std::ranges::any_of(offset, [](coordinate c) { return c < -furthest_reach || c > furthest_reach; })) {
      detail::fail<limit_error>("the offset ", offset, " passes the limit of ", furthest_reach, " cells along an axis");
    }
  }
}

stencil::tiling checked_tiling(stencil::tiling outline, std::size_t dimensions) {
  if (outline != nullptr && dimensions != 2) detail::fail("a tiling needs offsets of 2 coordinates, not ", dimensions);
  return outline;
}

}  // namespace

any_region detail::box_of_period(const any_point& period) {
  constexpr int most_places = 1 << 16;
  if (period.size() == 0 || std::ranges::min(period) < 1)
    fail("the period ", period, " must be at least 1 along each axis");
  if (volume(box_of_size(period)) > most_places) {
    fail<limit_error>("the period ", period, " passes the limit of ", most_places, " cells");
  }
  return box_of_size(period);
}

stencil stencil::ball(norm measure, int radius) {
  if (radius < 1 || radius > furthest_reach) {
    detail::fail("a stencil's radius must be from 1 to ", furthest_reach, ", not ", radius);
  }
  stencil result;
  result.measure_ = measure;
  result.radius_ = radius;
  return result;
}

stencil stencil::listed(std::vector<any_point> offsets, tiling outline) {
  stencil result;
  result.dimensions_ = offsets.empty() ? 0 : offsets.front().size();
  require_offsets(offsets, result.dimensions_);
  result.lists_[0] = std::move(offsets);
  result.outline_ = checked_tiling(outline, result.dimensions_);
  return result;
}

stencil stencil::by_parity(const any_point& weights, std::vector<any_point> even, std::vector<any_point> odd,
                           tiling outline) {
  require_offsets(even, weights.size());
  require_offsets(odd, weights.size());
  stencil result;
  result.dimensions_ = weights.size();
  result.has_parity_ = true;
  result.period_ = weights;
  for (std::size_t axis = 0; axis < weights.size(); ++axis) result.period_[axis] = 1 + (weights[axis] & 1);
  // Along an axis of even weight the period is 1, so the sum of a place's coordinates has the parity that is wanted.
  detail::for_each_point(detail::box_of_period(result.period_), [&result](const any_point& place) {
    result.class_of_place_.push_back(static_cast<std::uint32_t>(std::reduce(place.begin(), place.end()) % 2));
  });
  result.lists_ = {std::move(even), std::move(odd)};
  result.outline_ = checked_tiling(outline, result.dimensions_);
  return result;
}

stencil stencil::repeating(const any_point& period, std::vector<std::vector<any_point>> offsets,
                           std::function<polygon(point<2>)> outline, std::string name) {
  const auto places = static_cast<std::size_t>(detail::volume(detail::box_of_period(period)));
  if (offsets.size() != places) {
    detail::fail("the period ", period, " needs ", places, " lists of offsets, but has ", offsets.size());
  }
  if (outline && period.size() != 2) detail::fail("a tiling needs offsets of 2 coordinates, not ", period.size());

  stencil result;
  result.dimensions_ = period.size();
  result.period_ = period;
  result.lists_.clear();
  std::map<std::vector<any_point>, std::uint32_t> class_of_list;
  for (std::vector<any_point>& list : offsets) {
    require_offsets(list, period.size());
    const auto [entry, is_new] = class_of_list.try_emplace(list, result.lists_.size());
    if (is_new) result.lists_.push_back(std::move(list));
    result.class_of_place_.push_back(entry->second);
  }
  if (outline) result.own_outline_ = std::make_shared<const decltype(outline)>(std::move(outline));
  result.name_ = std::move(name);
  return result;
}

coordinate stencil::reach(std::size_t axis) const {
  coordinate furthest = radius_;
  for (const std::vector<any_point>& list : lists_) {
    for (const any_point& offset : list) furthest = std::max(furthest, std::abs(offset[axis]));
  }
  return furthest;
}

int stencil::size(std::size_t dimensions) const {
  if (measure_) return ball_size(*measure_, radius_, dimensions);
  return static_cast<int>(std::ranges::max_element(lists_, {}, &std::vector<any_point>::size)->size());
}

std::size_t stencil::class_of(std::span<const coordinate> cell) const {
  if (class_of_place_.empty()) return 0;
  coordinate place = 0;
  for (std::size_t axis = period_.size(); axis-- > 0;) {
    place = (place * period_[axis]) + detail::floor_mod(cell[axis], period_[axis]);
  }
  return class_of_place_[static_cast<std::size_t>(place)];
}

bool stencil::repeats_after(const any_point& shift) const {
  if (classes() == 1) return true;
  bool repeats = true;
  detail::for_each_point(detail::box_of_size(period_),
                         [&](const any_point& cell) { repeats = repeats && class_of(cell) == class_of(cell + shift); });
  return repeats;
}

std::vector<any_point> stencil::offsets(std::size_t dimensions, bool odd) const {
  return offsets_of_class(dimensions, odd && has_parity() ? 1 : 0);
}

void stencil::require_class(std::size_t number) const {
  if (number >= classes()) detail::fail("there is no class ", number, ": the stencil's run from 0 to ", classes() - 1);
}

std::vector<any_point> stencil::offsets_of_class(std::size_t dimensions, std::size_t number) const {
  require_class(number);
  if (!measure_) return lists_[number];
  const auto count = static_cast<std::size_t>(size(dimensions));
  detail::require_memory(static_cast<double>(count * sizeof(any_point)), "listing the stencil's offsets");
  std::vector<any_point> list;
  list.reserve(count);
  any_point offset = any_point::filled(dimensions);
  list_ball(*measure_, detail::full_allowance(*measure_, radius_), dimensions, offset, list);
  return list;
}

polygon stencil::outline(point<2> cell) const {
  if (outline_ != nullptr) return outline_(cell);
  if (own_outline_) return (*own_outline_)(cell);
  const auto x = static_cast<double>(cell[0]);
  const auto y = static_cast<double>(cell[1]);
  return {{x - 0.5, y - 0.5}, {x + 0.5, y - 0.5}, {x + 0.5, y + 0.5}, {x - 0.5, y + 0.5}};
}

}  // namespace topolife
