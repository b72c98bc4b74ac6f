#include <topolife/topologies/surfaces.hpp>

#include "base/text/message.hpp"

namespace topolife::topologies {
namespace {

constexpr std::size_t x = 0;
constexpr std::size_t y = 1;

axis open(coordinate length) { return length == unbounded ? axis::unbounded() : axis::open(length); }
axis wrapped(coordinate length) { return length == unbounded ? axis::unbounded() : axis::wrapped(length); }

axis twisted(coordinate length, std::size_t flipped) {
  if (length == unbounded) detail::fail("an axis that wraps with a twist must have a length");
  return axis::wrapped(length).flipping(flipped);
}

}  // namespace

space<point<2>> cylinder(point<2> size, const stencil& neighbours) {
  return grid({wrapped(size[x]), open(size[y])}, neighbours);
}

space<point<2>> moebius(point<2> size, const stencil& neighbours) {
  return grid({twisted(size[x], y), open(size[y])}, neighbours);
}

space<point<2>> klein(point<2> size, const stencil& neighbours) {
  return grid({twisted(size[x], y), wrapped(size[y])}, neighbours);
}

space<point<2>> projective(point<2> size, const stencil& neighbours) {
  return grid({twisted(size[x], y), twisted(size[y], x)}, neighbours);
}

space<point<2>> sphere(coordinate side, const stencil& neighbours) {
  return grid({axis::folded(side), axis::folded(side)}, neighbours);
}

space<point<2>> shifted_torus(point<2> size, point<2> shift, const stencil& neighbours) {
  return grid({wrapped(size[x]).shifting(y, shift[y]), wrapped(size[y]).shifting(x, shift[x])}, neighbours);
}

}  // namespace topolife::topologies
