#pragma once

#include <topolife/lattice.hpp>
#include <topolife/point.hpp>

#include "base/arithmetic.hpp"

#include <concepts>
#include <cstddef>
#include <optional>

// Arithmetic on points, boxes and lattices that several engines share.
namespace topolife::detail {

constexpr bool is_in_range(coordinate value) { return value > -coordinate_limit && value < coordinate_limit; }

/// Throws `limit_error` unless every coordinate is within the library's range.
void require_in_range(const any_point& p);

inline coordinate length_along(const any_region& box, std::size_t axis) { return box.max[axis] - box.min[axis] + 1; }

/// The box that has so many points along each axis, from `corner` on.
inline any_region box_at(const any_point& corner, const any_point& sides) {
  return {corner, corner + sides - any_point::filled(sides.size(), 1)};
}

inline any_region box_of_size(const any_point& sides) { return box_at(any_point::filled(sides.size()), sides); }

/// `box`, but with the whole length of each axis of the lattice that is bounded.
any_region with_whole_axes(const lattice& grid, any_region box);

/// Throws unless a window has so many dimensions, is in range, and holds at least one cell.
void require_window(std::size_t dimensions, const any_region& window);

/// The number of points, as a `double` because it may be astronomical.
double volume(const any_region& box);

bool is_inside(const any_region& box, std::span<const coordinate> p);

/// The points that two boxes share, which may be none.
any_region overlap(const any_region& one, const any_region& other);

/// Grows `box` to hold another, or a point.
void include(std::optional<any_region>& box, const any_region& more);
inline void include(std::optional<any_region>& box, const any_point& p) { include(box, any_region{p, p}); }

/// The place of a point among those of a box, in reading order, and the reverse.
std::size_t index_in(const any_region& box, std::span<const coordinate> p);
any_point point_at(const any_region& box, std::size_t index);

/// Visits the points of a box in reading order, holding the axes before `first_axis` at their minimum.
template <std::invocable<const any_point&> Visitor>
void for_each_point(const any_region& box, const Visitor& visit, std::size_t first_axis = 0) {
  for (std::size_t axis = 0; axis < box.min.size(); ++axis) {
    if (box.max[axis] < box.min[axis]) return;
  }
  for (any_point p = box.min;;) {
    visit(p);
    std::size_t axis = first_axis;
    for (; axis < p.size() && p[axis] == box.max[axis]; ++axis) p[axis] = box.min[axis];
    if (axis >= p.size()) return;
    ++p[axis];
  }
}

/// Visits the first point of each row.
template <std::invocable<const any_point&> Visitor>
void for_each_row(const any_region& box, const Visitor& visit) {
  for_each_point(box, visit, 1);
}

/// The stencil's period along each of so many axes.
any_point period_of(const stencil& shape, std::size_t dimensions);

/// The point of the box of one period, at the origin, that is a whole number of periods from `p`.
any_point within_period(any_point p, const any_point& period);

/// No gluing flips, shifts or folds, so each axis can be treated alone.
bool is_plain(const lattice& grid);

bool has_open_edge(const lattice& grid);

/// Whether crossing some seam mirrors, or shifts, a cell along this axis.
bool is_flipped(const lattice& grid, std::size_t number);
bool is_shifted(const lattice& grid, std::size_t number);
bool is_all_unbounded(const lattice& grid);

/// What is left of a ball's radius after a step of `distance` along one axis; negative once it is used up. With this,
/// a ball is a stack of smaller balls of one dimension fewer.
coordinate allowance_after(stencil::norm measure, coordinate allowance, coordinate distance);
coordinate full_allowance(stencil::norm measure, coordinate radius);

/// How many offsets of a ball, zero included, lie in a box. It stops counting once that passes `enough`.
double ball_offsets_in(stencil::norm measure, coordinate radius, const any_region& box, double enough);

}  // namespace topolife::detail
