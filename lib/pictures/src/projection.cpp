// From a scene to the page: turning a solid, fitting it, lighting it, and parting the cells with thin lines.
#include "shapes.hpp"
#include "sheet.hpp"

#include <numbers>
#include <numeric>

namespace topolife::detail {
namespace {

/// Afterwards y runs down the page, and z toward the viewer.
vertex as_seen(const vertex& v, const pictures::style& look) {
  const double turn = look.turn * std::numbers::pi / 180;
  const double tilt = look.tilt * std::numbers::pi / 180;
  const double near = (v.z * std::cos(turn)) - (v.x * std::sin(turn));
  return {(v.x * std::cos(turn)) + (v.z * std::sin(turn)), (near * std::sin(tilt)) - (v.y * std::cos(tilt)),
          (near * std::cos(tilt)) + (v.y * std::sin(tilt))};
}

/// From a lamp above the viewer's left shoulder. Both sides of a face are lit, since a surface may have only one.
double light_on(const polygon& face) {
  vertex normal;
  for (std::size_t k = 0; k < face.size(); ++k) {
    const vertex apart = face[k] - face[(k + 1) % face.size()];
    const vertex sum = face[k] + face[(k + 1) % face.size()];
    normal = normal + vertex{apart.y * sum.z, apart.z * sum.x, apart.x * sum.y};
  }
  const double facing = std::copysign(1.0, normal.z) * ((-0.35 * normal.x) - (0.45 * normal.y) + (0.82 * normal.z));
  return 0.7 + (0.3 * std::clamp(facing / std::max(length_of(normal), 1e-12), 0.0, 1.0));
}

/// Each corner moves along its bisector, so that every edge comes in by the same distance.
polygon inset(const polygon& shape, double distance) {
  const vertex centre = centre_of(shape);
  const auto inward = [&](const vertex& from, const vertex& to) {
    const vertex normal{from.y - to.y, to.x - from.x};
    const double side = (normal.x * (centre.x - from.x)) + (normal.y * (centre.y - from.y));
    return (std::copysign(1.0, side) / std::max(length_of(normal), 1e-12)) * normal;
  };
  polygon smaller;
  for (std::size_t k = 0; k < shape.size(); ++k) {
    const vertex a = inward(shape[(k + shape.size() - 1) % shape.size()], shape[k]);
    const vertex b = inward(shape[k], shape[(k + 1) % shape.size()]);
    smaller.push_back(shape[k] + (distance / std::max(1 + (a.x * b.x) + (a.y * b.y), 0.15) * (a + b)));
  }
  return smaller;
}

/// How far the nearest edge is from the centre, on the page.
double inner_radius(const polygon& shape) {
  const vertex centre = centre_of(shape);
  double nearest = std::numeric_limits<double>::max();
  for (std::size_t k = 0; k < shape.size(); ++k) {
    const vertex edge = shape[(k + 1) % shape.size()] - shape[k];
    const vertex from = centre - shape[k];
    nearest = std::min(nearest, std::abs((edge.x * from.y) - (edge.y * from.x)) / (std::hypot(edge.x, edge.y) + 1e-12));
  }
  return nearest;
}

polygon line_between(const vertex& from, const vertex& to, double breadth) {
  const vertex aside = (breadth / 2 / std::max(length_of(to - from), 1e-12)) * vertex{from.y - to.y, to.x - from.x};
  return {from + aside, to + aside, to - aside, from - aside};
}

}  // namespace

sheet sheet_of_scene(const pictures::scene& tiles, const pictures::style& look) {
  std::vector<polygon> shapes = tiles.outlines;
  frame whole;
  for (polygon& shape : shapes) {
    for (vertex& corner : shape) corner = tiles.is_solid ? as_seen(corner, look) : corner;
    whole.include(shape);
  }
  if (shapes.empty() || whole.longest_side() <= 0) return {.width = look.size, .height = look.size};

  const double margin = margin_for(look.size);
  const double scale = (look.size - (2 * margin)) / whole.longest_side();
  sheet page{static_cast<int>(std::lround((scale * (whole.right - whole.left)) + (2 * margin) + 0.49)),
             static_cast<int>(std::lround((scale * (whole.bottom - whole.top)) + (2 * margin) + 0.49))};
  page.width = std::max(page.width, 1);
  page.height = std::max(page.height, 1);
  std::vector<vertex> centres;
  for (polygon& shape : shapes) {
    for (vertex& corner : shape) corner = (scale * (corner - vertex{whole.left, whole.top})) + vertex{margin, margin};
    centres.push_back(centre_of(shape));
  }

  const std::size_t line_ink = shapes.size();
  for (const auto [one, other] : tiles.links) {
    page.marks.push_back(
        {line_between(centres[one], centres[other], std::clamp(radius_of(shapes[one]) / 5, 0.4, 2.0)), {line_ink}});
  }
  std::vector<std::size_t> order(shapes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&centres](std::size_t cell) { return centres[cell].z; });
  const bool has_backing = tiles.is_solid || !tiles.links.empty();
  for (const std::size_t cell : order) {
    const double light = tiles.is_solid ? light_on(shapes[cell]) : 1;
    const double parting = std::clamp((inner_radius(shapes[cell]) - 1) / 6, 0.0, tiles.links.empty() ? 0.5 : 1.2);
    if (has_backing && parting > 0) page.marks.push_back({shapes[cell], {line_ink, light}});
    page.marks.push_back({parting > 0 ? inset(shapes[cell], parting) : std::move(shapes[cell]), {cell, light}});
  }
  return page;
}

}  // namespace topolife::detail
