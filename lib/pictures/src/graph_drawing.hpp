#pragma once

#include <topolife/pictures/scene.hpp>

namespace topolife::detail {

/// Gives the cells of a scene, which have no geometry, discs for outlines, and lists the links among them.
void draw_as_graph(pictures::scene& nodes, const any_space& topology);

}  // namespace topolife::detail
