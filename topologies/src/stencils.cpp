#include <topolife/topologies/stencils.hpp>

#include <numbers>

namespace topolife::detail {
namespace {

using std::numbers::sqrt3;

polygon axial_hexagon(point<2> cell) {
  const double x = static_cast<double>(cell[0]) - (static_cast<double>(cell[1]) / 2);
  const double y = static_cast<double>(cell[1]) * sqrt3 / 2;
  constexpr double side = 1 / sqrt3;
  return {{x, y - side}, {x + 0.5, y - (side / 2)}, {x + 0.5, y + (side / 2)},
          {x, y + side}, {x - 0.5, y + (side / 2)}, {x - 0.5, y - (side / 2)}};
}

polygon hexagon_in_row(point<2> cell) { return axial_hexagon(topologies::rows_to_axial(cell)); }

polygon triangle(point<2> cell) {
  const auto x = static_cast<double>(cell[0]);
  const double top = (static_cast<double>(cell[1]) - 0.5) * sqrt3;
  const double bottom = top + sqrt3;
  const bool points_down = ((cell[0] + cell[1]) & 1) == 0;
  if (points_down) return {{x - 1, top}, {x + 1, top}, {x, bottom}};
  return {{x, top}, {x + 1, bottom}, {x - 1, bottom}};
}

struct span_of_row {
  coordinate y;
  coordinate first;
  coordinate last;
};

std::vector<any_point> rows(std::initializer_list<span_of_row> spans) {
  std::vector<any_point> offsets;
  for (const auto [y, first, last] : spans) {
    for (coordinate x = first; x <= last; ++x) {
      if (x != 0 || y != 0) offsets.push_back({x, y});
    }
  }
  return offsets;
}

}  // namespace

stencil axial_hexagons() { return stencil::listed(rows({{-1, -1, 0}, {0, -1, 1}, {1, 0, 1}}), axial_hexagon); }

stencil hexagons_in_rows() {
  return stencil::by_parity({0, 1}, rows({{-1, -1, 0}, {0, -1, 1}, {1, -1, 0}}),
                            rows({{-1, 0, 1}, {0, -1, 1}, {1, 0, 1}}), hexagon_in_row);
}

stencil triangles_by_corners() {
  return stencil::by_parity({1, 1}, rows({{-1, -2, 2}, {0, -2, 2}, {1, -1, 1}}),
                            rows({{-1, -1, 1}, {0, -2, 2}, {1, -2, 2}}), triangle);
}

stencil triangles_by_edges() {
  return stencil::by_parity({1, 1}, rows({{-1, 0, 0}, {0, -1, 1}}), rows({{0, -1, 1}, {1, 0, 0}}), triangle);
}

stencil triangles_with(bool across_edges, bool facing_corners, bool others) {
  std::vector<any_point> even = triangles_by_corners().offsets(2);
  std::erase_if(even, [&](const any_point& offset) {
    const coordinate across = std::abs(offset[0]);
    if (across - offset[1] == 1 && across <= 1) return !across_edges;
    return (across == 2 && offset[1] == -1) || (across == 0 && offset[1] == 1) ? !facing_corners : !others;
  });
  std::vector<any_point> odd(even.rbegin(), even.rend());
  for (any_point& offset : odd) offset = offset * -1;
  return stencil::by_parity({1, 1}, even, odd, triangle);
}

stencil hexagons_by_tripod() { return stencil::listed({{0, -1}, {-1, 0}, {1, 1}}, axial_hexagon); }

}  // namespace topolife::detail
