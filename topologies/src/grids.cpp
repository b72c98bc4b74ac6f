#include <topolife/topologies/grids.hpp>

#include "base/text/message.hpp"

namespace topolife {

std::vector<axis> detail::axes_of(std::span<const coordinate> lengths, gluing ends) {
  std::vector<axis> axes;
  for (const coordinate length : lengths) {
    axes.push_back(length == topologies::unbounded ? axis::unbounded() : axis{.ends = ends, .length = length});
  }
  return axes;
}

namespace topologies {

space<any_point> grid(std::vector<axis> axes, const stencil& neighbours) {
  return space<any_point>(detail::tiled(std::move(axes), neighbours));
}

space<any_point> infinite(std::size_t dimensions, const stencil& neighbours) {
  if (dimensions > max_dimensions) {
    detail::fail<limit_error>("a lattice of ", dimensions, " dimensions passes the limit of ", max_dimensions);
  }
  return grid(std::vector(dimensions, axis::unbounded()), neighbours);
}

space<any_point> box(const std::vector<coordinate>& lengths, const stencil& neighbours) {
  return grid(detail::axes_of(lengths, gluing::open), neighbours);
}

space<any_point> torus(const std::vector<coordinate>& lengths, const stencil& neighbours) {
  return grid(detail::axes_of(lengths, gluing::wrapped), neighbours);
}

}  // namespace topologies
}  // namespace topolife
