#pragma once

#include <topolife/lattice.hpp>
#include <topolife/polygon.hpp>

#include <functional>

namespace topolife::detail {

/// Takes a place on a lattice, counted in cells from its first corner, into space.
using embedding = std::function<vertex(double x, double y)>;

/// The surface that a lattice's gluing makes; empty if it makes none that is known.
embedding surface_of(const lattice& grid);

}  // namespace topolife::detail
