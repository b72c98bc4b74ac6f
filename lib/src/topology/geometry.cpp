#include "topology/geometry.hpp"

#include "base/arithmetic.hpp"
#include "base/text/message.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

namespace topolife::detail {

void require_in_range(const any_point& p) {
  if (!std::ranges::all_of(p, is_in_range)) {
    fail<limit_error>("the cell ", p, " is out of range: coordinates must stay strictly between -2^62 and 2^62");
  }
}

any_region with_whole_axes(const lattice& grid, any_region box) {
  for (std::size_t number = 0; number < grid.dimensions(); ++number) {
    const axis& along = grid.axes()[number];
    if (along.ends == gluing::unbounded) continue;
    box.min[number] = along.origin;
    box.max[number] = along.origin + along.length - 1;
  }
  return box;
}

void require_window(std::size_t dimensions, const any_region& window) {
  if (window.min.size() != dimensions || window.max.size() != dimensions) {
    fail("the window from ", window.min, " to ", window.max, " should have ", dimensions, " coordinates a corner");
  }
  require_in_range(window.min);
  require_in_range(window.max);
  if (volume(window) == 0) fail("the window from ", window.min, " to ", window.max, " is inside out");
}

double volume(const any_region& box) {
  double points = 1;
  for (std::size_t axis = 0; axis < box.min.size(); ++axis) {
    points *= static_cast<double>(std::max<coordinate>(length_along(box, axis), 0));
  }
  return points;
}

bool is_inside(const any_region& box, std::span<const coordinate> p) {
  for (std::size_t axis = 0; axis < p.size(); ++axis) {
    if (p[axis] < box.min[axis] || p[axis] > box.max[axis]) return false;
  }
  return true;
}

any_region overlap(const any_region& one, const any_region& other) {
  any_region common = one;
  for (std::size_t axis = 0; axis < one.min.size(); ++axis) {
    common.min[axis] = std::max(one.min[axis], other.min[axis]);
    common.max[axis] = std::min(one.max[axis], other.max[axis]);
  }
  return common;
}

void include(std::optional<any_region>& box, const any_region& more) {
  if (!box) box = more;
  for (std::size_t axis = 0; axis < more.min.size(); ++axis) {
    box->min[axis] = std::min(box->min[axis], more.min[axis]);
    box->max[axis] = std::max(box->max[axis], more.max[axis]);
  }
}

std::size_t index_in(const any_region& box, std::span<const coordinate> p) {
  coordinate index = 0;
  for (std::size_t axis = p.size(); axis-- > 0;) index = (index * length_along(box, axis)) + (p[axis] - box.min[axis]);
  return static_cast<std::size_t>(index);
}

any_point point_at(const any_region& box, std::size_t index) {
  any_point p = box.min;
  for (std::size_t axis = 0; axis < p.size(); ++axis) {
    const auto length = static_cast<std::size_t>(length_along(box, axis));
    p[axis] += static_cast<coordinate>(index % length);
    index /= length;
  }
  return p;
}

any_point period_of(const stencil& shape, std::size_t dimensions) {
  any_point period = any_point::filled(dimensions);
  for (std::size_t axis = 0; axis < dimensions; ++axis) period[axis] = shape.period(axis);
  return period;
}

any_point within_period(any_point p, const any_point& period) {
  for (std::size_t axis = 0; axis < p.size(); ++axis) p[axis] = floor_mod(p[axis], period[axis]);
  return p;
}

bool is_plain(const lattice& grid) {
  return std::ranges::all_of(grid.axes(), [](const axis& along) {
    return along.ends != gluing::folded && along.flips == 0 && along.shift == decltype(along.shift){};
  });
}

bool has_open_edge(const lattice& grid) { return std::ranges::count(grid.axes(), gluing::open, &axis::ends) > 0; }

bool is_flipped(const lattice& grid, std::size_t number) {
  return std::ranges::any_of(grid.axes(), [number](const axis& other) { return (other.flips >> number & 1) != 0; });
}

bool is_shifted(const lattice& grid, std::size_t number) {
  return std::ranges::any_of(grid.axes(), [number](const axis& other) { return other.shift[number] != 0; });
}

double ball_offsets_in(stencil::norm measure, coordinate radius, const any_region& box, double enough) {
  // An axis at a time: how many ways there are to have each amount of the radius left.
  std::map<coordinate, double> ways{{full_allowance(measure, radius), 1}};
  double total = 1;
  for (std::size_t axis = 0; axis < box.min.size(); ++axis) {
    const coordinate furthest = std::max(-box.min[axis], box.max[axis]);
    std::map<coordinate, double> further;
    total = 0;
    for (const auto& [allowance, count] : ways) {
      for (coordinate distance = 0; distance <= furthest && allowance_after(measure, allowance, distance) >= 0;
           ++distance) {
        const int sides = (distance <= box.max[axis] ? 1 : 0) + (distance != 0 && -distance >= box.min[axis] ? 1 : 0);
        if (axis + 1 < box.min.size()) further[allowance_after(measure, allowance, distance)] += sides * count;
        total += sides * count;
      }
      if (total > enough) return total;
    }
    ways = std::move(further);
  }
  return total;
}

bool is_all_unbounded(const lattice& grid) {
  return std::ranges::all_of(grid.axes(), [](const axis& along) { return along.ends == gluing::unbounded; });
}

coordinate allowance_after(stencil::norm measure, coordinate allowance, coordinate distance) {
  switch (measure) {
    case stencil::norm::chebyshev: return std::abs(distance) <= allowance ? allowance : -1;
    case stencil::norm::manhattan: return allowance - std::abs(distance);
    case stencil::norm::euclidean: return allowance - (distance * distance);
  }
  return -1;
}

coordinate full_allowance(stencil::norm measure, coordinate radius) {
  // A length rounds to at most r when its square, an integer, is at most r^2 + r.
  return measure == stencil::norm::euclidean ? radius * (radius + 1) : radius;
}

}  // namespace topolife::detail
