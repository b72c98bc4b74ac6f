#pragma once

#include <topolife/point.hpp>
#include <topolife/stencil.hpp>

#include <initializer_list>
#include <vector>

namespace topolife::detail {

/// A stencil of radius 1 that can be called for another radius. Like the next, it is a constant rather than a
/// `stencil`, so it may be used before `main`.
struct ball_stencil {
  stencil::norm measure;

  stencil operator()(int radius) const { return stencil::ball(measure, radius); }
  operator stencil() const { return (*this)(1); }
};

struct tiling_stencil {
  stencil (*make)();

  operator stencil() const { return make(); }
};

stencil axial_hexagons();
stencil hexagons_in_rows();
stencil triangles_by_corners();
stencil triangles_by_edges();

/// Triangles with some of three kinds of neighbour: the three across edges, the three that face a corner, and the six
/// others.
stencil triangles_with(bool across_edges, bool facing_corners, bool others);

/// Hexagons that each read only those to the north, the west and the south-east.
stencil hexagons_by_tripod();

}  // namespace topolife::detail

namespace topolife::topologies {

/// The surrounding cube, in any dimension; `moore(r)` has radius r.
inline constexpr detail::ball_stencil moore{stencil::norm::chebyshev};

/// The cells within one step along the axes; `von_neumann(r)`, within r steps.
inline constexpr detail::ball_stencil von_neumann{stencil::norm::manhattan};

/// `circular(r)`: the cells nearer than r + 1/2.
inline constexpr detail::ball_stencil circular{stencil::norm::euclidean};

/// Hexagons in axial coordinates: the eight square neighbours less (+1, -1) and (-1, +1). A box of them is a rhombus.
inline constexpr detail::tiling_stencil hexagonal{detail::axial_hexagons};

/// The same hexagons with odd rows set half a cell to the right, so that a box of them is a rectangle.
inline constexpr detail::tiling_stencil hexagonal_rows{detail::hexagons_in_rows};

/// Triangles, each with the twelve that share a corner with it. One points down where x + y is even.
inline constexpr detail::tiling_stencil triangular{detail::triangles_by_corners};

/// The same triangles, each with the three that share an edge with it.
inline constexpr detail::tiling_stencil triangular_edges{detail::triangles_by_edges};

/// Any list of offsets, such as a knight's moves.
inline stencil offsets(std::vector<any_point> list) { return stencil::listed(std::move(list)); }
inline stencil offsets(std::initializer_list<any_point> list) { return stencil::listed(list); }

/// The same hexagon's coordinates under `hexagonal`, given those under `hexagonal_rows`, and the reverse.
constexpr point<2> rows_to_axial(point<2> cell) { return {cell[0] + ((cell[1] + 1) >> 1), cell[1]}; }
constexpr point<2> axial_to_rows(point<2> cell) { return {cell[0] - ((cell[1] + 1) >> 1), cell[1]}; }

}  // namespace topolife::topologies
