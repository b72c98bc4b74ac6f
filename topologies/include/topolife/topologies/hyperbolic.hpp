#pragma once

#include <topolife/space.hpp>

#include <string>

namespace topolife::topologies {

/// The infinite tiling by regular p-gons, q at a corner, with neighbours across edges. It needs (p - 2)(q - 2) > 4,
/// and both at most 30. The central cell is "h", and a name grows by about a character for each step from it. Names are
/// exact at any distance; outlines are in the Poincare disc.
space<std::string> hyperbolic(int p, int q);

}  // namespace topolife::topologies
