#pragma once

#include <topolife/lattice.hpp>
#include <topolife/space.hpp>
#include <topolife/topologies/stencils.hpp>

#include <cstddef>
#include <limits>
#include <span>
#include <vector>

// Lattices. Lengths in braces give cells of type `point<N>`; lengths in a vector give cells of type `any_point`.
namespace topolife::detail {

std::vector<axis> axes_of(std::span<const coordinate> lengths, gluing ends);

/// Throws, with the nearest size that works, if a gluing would break the tiling.
lattice tiled(std::vector<axis> axes, const stencil& neighbours);

/// The least size from this one up at which they do, such as "30x20"; nothing if there is none.
std::optional<std::string> nearest_size(const std::vector<axis>& axes, const stencil& neighbours);

}  // namespace topolife::detail

namespace topolife::topologies {

/// As a length: the axis has no ends.
inline constexpr coordinate unbounded = std::numeric_limits<coordinate>::max();

/// Each axis with its own length and gluing: `grid({axis::wrapped(8), axis::open(5), axis::unbounded()})`.
template <std::size_t N>
space<point<N>> grid(const axis (&axes)[N], const stencil& neighbours = moore) {
  return space<point<N>>(detail::tiled({axes, axes + N}, neighbours));
}
space<any_point> grid(std::vector<axis> axes, const stencil& neighbours = moore);

space<any_point> infinite(std::size_t dimensions, const stencil& neighbours = moore);
template <std::size_t N>
space<point<N>> infinite(const stencil& neighbours = moore) {
  return space<point<N>>(infinite(N, neighbours));
}

/// Nothing lies beyond the edges.
space<any_point> box(const std::vector<coordinate>& lengths, const stencil& neighbours = moore);
template <std::size_t N>
space<point<N>> box(const coordinate (&lengths)[N], const stencil& neighbours = moore) {
  return space<point<N>>(detail::tiled(detail::axes_of(lengths, gluing::open), neighbours));
}

/// Every axis wraps.
space<any_point> torus(const std::vector<coordinate>& lengths, const stencil& neighbours = moore);
template <std::size_t N>
space<point<N>> torus(const coordinate (&lengths)[N], const stencil& neighbours = moore) {
  return space<point<N>>(detail::tiled(detail::axes_of(lengths, gluing::wrapped), neighbours));
}

}  // namespace topolife::topologies
