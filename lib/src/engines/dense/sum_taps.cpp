#include "engines/dense/sum_taps.hpp"

#include "topology/geometry.hpp"

#include <map>
#include <ranges>

namespace topolife::detail {
namespace {

/// How many times R is added at each offset. It is taken where that is negative.
using tap_weights = std::map<any_point, int>;

void add_stretch(tap_weights& weights, any_point place, coordinate first, coordinate last, int times) {
  place[0] = last;
  weights[place] += times;
  place[0] = first - 1;
  weights[place] -= times;
}

tap_weights ends_of_rows(const lattice& grid) {
  const stencil& shape = grid.stencil();
  tap_weights weights;
  const std::optional<stencil::norm> measure = shape.measure();
  if (!measure) {
    for (const any_point& offset : shape.offsets(grid.dimensions()))
      add_stretch(weights, offset, offset[0], offset[0], 1);
    return weights;
  }
  const any_point reach = any_point::filled(grid.dimensions(), shape.reach(0));
  for_each_row({-reach, reach}, [&](const any_point& row) {
    coordinate left = full_allowance(*measure, reach[0]);
    for (std::size_t axis = 1; axis < row.size() && left >= 0; ++axis)
      left = allowance_after(*measure, left, row[axis]);
    if (left < 0) return;
    const auto is_within = [&](coordinate x) { return allowance_after(*measure, left, x) >= 0; };
    const auto places = std::views::iota(coordinate{0}, reach[0] + 2);
    const coordinate furthest = *std::ranges::partition_point(places, is_within) - 1;
    add_stretch(weights, row, -furthest, furthest, 1);
  });
  add_stretch(weights, any_point::filled(grid.dimensions()), 0, 0, -1);
  return weights;
}

/// Replaces each long line of taps that have one sign by its two ends.
void join_lines(tap_weights& weights, running_sum line, std::size_t dimensions, sum_taps& taps) {
  constexpr coordinate shortest = 6;
  any_point step = any_point::filled(dimensions);
  step[0] = slope_of(line);
  step[dimensions - 1] = 1;
  for (const auto& [first, weight] : weights) {
    const int sign = weight < 0 ? -1 : 1;
    const auto is_alike = [&](const any_point& place) {
      const auto found = weights.find(place);
      return found != weights.end() && found->second * sign > 0;
    };
    if (weight == 0 || is_alike(first - step)) continue;
    coordinate length = 1;
    while (is_alike(first + (step * length))) ++length;
    if (length < shortest) continue;
    for (coordinate k = 0; k < length; ++k) weights[first + (step * k)] -= sign;
    (sign > 0 ? taps.added : taps.taken).push_back({line, first + (step * (length - 1))});
    (sign > 0 ? taps.taken : taps.added).push_back({line, first - step});
  }
}

}  // namespace

sum_taps taps_of(const lattice& grid) {
  tap_weights weights = ends_of_rows(grid);
  sum_taps taps;
  for (const running_sum line : std::span(running_sums).subspan(1)) join_lines(weights, line, grid.dimensions(), taps);
  for (const auto& [offset, weight] : weights) {
    auto& list = weight > 0 ? taps.added : taps.taken;
    list.insert(list.end(), static_cast<std::size_t>(std::abs(weight)), {running_sum::along_row, offset});
  }
  return taps;
}

}  // namespace topolife::detail
