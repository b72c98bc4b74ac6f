#pragma once

#include <topolife/polygon.hpp>
#include <topolife/space.hpp>

#include <cstdint>
#include <vector>

// Surfaces made of polygons. Their cells are numbered from 0, and each has its outline.
namespace topolife::topologies {

/// What two polygons must share to be neighbours.
enum class across : std::uint8_t { edges, corners };

/// Each face lists its corners, as indices into `vertices`.
space<int> mesh(std::vector<vertex> vertices, std::vector<std::vector<int>> faces, across shared = across::edges);

/// The unit sphere, tiled with 12 pentagons and 10 (n^2 - 1) hexagons.
space<int> geodesic(int n);

/// A star of five thick Penrose rhombs after `subdivisions`, each of which multiplies the rhombs by about 2.6.
space<int> penrose(int subdivisions, across shared = across::edges);

}  // namespace topolife::topologies
