#pragma once

#include <topolife/topologies/mesh.hpp>

#include "base/cells/number_lists.hpp"

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace topolife::detail {

/// About what a face of so many corners takes, as a vector in a list that may be growing.
constexpr double bytes_of_face(std::size_t corners) { return 72 + (4 * static_cast<double>(corners)); }

/// The topology whose cell `k` has the neighbours in list `k`.
space<int> numbered_tiles(number_lists neighbours, std::function<polygon(int, std::span<const int>)> outline,
                          std::string name);

/// The faces that edges join to `first`, in their order.
std::vector<std::vector<int>> joined_to(std::size_t first, std::vector<std::vector<int>> faces);

/// The name says how to make it again, with "corners " in front if that is what neighbours share.
space<int> faces_topology(std::vector<vertex> vertices, std::vector<std::vector<int>> faces, topologies::across shared,
                          const std::string& name);

}  // namespace topolife::detail
