#pragma once

#include <topolife/topologies/grids.hpp>

// Rectangles with their edges glued. Each takes {width, height}, and runs on the dense engine.
namespace topolife::topologies {

/// Left and right wrap; top and bottom are open.
space<point<2>> cylinder(point<2> size, const stencil& neighbours = moore);

/// Left and right wrap upside down; top and bottom are open.
space<point<2>> moebius(point<2> size, const stencil& neighbours = moore);

/// Left and right wrap upside down; top and bottom wrap.
space<point<2>> klein(point<2> size, const stencil& neighbours = moore);

/// Both pairs of edges wrap mirrored. Each corner is its own neighbour, and the opposite corner's twice.
space<point<2>> projective(point<2> size, const stencil& neighbours = moore);

/// Boy's surface is the projective plane's picture.
inline space<point<2>> boy(point<2> size, const stencil& neighbours = moore) { return projective(size, neighbours); }

/// A square whose left edge meets its top, and whose right edge meets its bottom.
space<point<2>> sphere(coordinate side, const stencil& neighbours = moore);

/// A torus on which going off the bottom moves a cell right by `shift[0]`, or going off the right moves it down by
/// `shift[1]`. One of the two must be zero.
space<point<2>> shifted_torus(point<2> size, point<2> shift, const stencil& neighbours = moore);

}  // namespace topolife::topologies
