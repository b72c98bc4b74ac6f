#include "nesting.hpp"

#include "shapes.hpp"
#include "topology/geometry.hpp"

#include <numeric>

namespace topolife::detail {

any_point blocks_across(const any_region& window, coordinate side) {
  any_point lengths = window.max;
  for (std::size_t axis = 0; axis < lengths.size(); ++axis)
    lengths[axis] = ((lengths[axis] - window.min[axis]) / side) + 1;
  return lengths;
}

nesting::nesting(const any_point& lengths, double side, double gap) : size_{side, side} {
  const auto add_axis = [&](std::size_t axis, coordinate length) {
    const std::size_t depth = axis / 2;
    const double parting = depth == 0 ? 0 : gap * static_cast<double>((2 * depth) - 1);
    double& extent = size_.at(axis % 2);
    pitches_.at(axis) = extent + parting;
    extent = (pitches_.at(axis) * static_cast<double>(length)) - parting;
  };
  const std::size_t last = lengths.size() - 1;
  for (std::size_t axis = 0; axis < last; ++axis) add_axis(axis, lengths[axis]);

  constexpr double thinnest_strip = 6;
  const auto blocks = static_cast<double>(lengths[last]);
  if (last == 0 || last % 2 != 0 || blocks * width() <= thinnest_strip * height()) {
    add_axis(last, lengths[last]);
    return;
  }
  blocks_a_row_ = static_cast<coordinate>(std::ceil(std::sqrt(blocks * height() / width())));
  add_axis(last, blocks_a_row_);
  add_axis(last + 1, ((lengths[last] - 1) / blocks_a_row_) + 1);
}

vertex nesting::corner_of(const any_point& place) const {
  vertex corner;
  for (std::size_t axis = 0; axis < place.size(); ++axis) {
    const bool wraps = blocks_a_row_ != 0 && axis + 1 == place.size();
    const coordinate row = wraps ? place[axis] / blocks_a_row_ : 0;
    (axis % 2 == 0 ? corner.x : corner.y) +=
        pitches_.at(axis) * static_cast<double>(place[axis] - (row * blocks_a_row_));
    corner.y += pitches_.at(axis + 1) * static_cast<double>(row);
  }
  return corner;
}

point<2> period_of_shapes(const stencil& tiling) {
  // Outlines may alternate even where links do not.
  return {std::lcm(tiling.period(0), 2), std::lcm(tiling.period(1), 2)};
}

tiling_basis::tiling_basis(const stencil& tiling) {
  const point<2> period = period_of_shapes(tiling);
  const auto centre = [&tiling](const any_point& cell) { return centre_of(tiling.outline(point<2>(cell))); };
  across = (1 / static_cast<double>(period[0])) * (centre({period[0], 0}) - centre({0, 0}));
  down = (1 / static_cast<double>(period[1])) * (centre({0, period[1]}) - centre({0, 0}));
  polygon centres;
  for_each_point(box_of_size(period), [&](const any_point& cell) { centres.push_back(centre(cell)); });
  origin =
      centre_of(centres) - (static_cast<double>(period[0]) / 2 * across) - (static_cast<double>(period[1]) / 2 * down);
}

vertex tiling_basis::to_page(double x, double y) const { return origin + (x * across) + (y * down); }

std::array<double, 2> tiling_basis::to_lattice(const vertex& v) const {
  const vertex from = v - origin;
  const double area = (across.x * down.y) - (across.y * down.x);
  return {((from.x * down.y) - (from.y * down.x)) / area, ((across.x * from.y) - (across.y * from.x)) / area};
}

}  // namespace topolife::detail
