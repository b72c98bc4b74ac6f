#pragma once

#include <topolife/stencil.hpp>

#include <functional>
#include <vector>

namespace topolife::detail {

using point_map = std::function<any_point(const any_point&)>;

/// The turns, mirrors, glides and slides of a plane's tiles that keep every cell's neighbours: one of each, up to moves
/// by whole periods.
std::vector<point_map> plane_symmetries(const stencil& tiling);

}  // namespace topolife::detail
