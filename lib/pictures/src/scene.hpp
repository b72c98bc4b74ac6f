#pragma once

#include <topolife/pictures/scene.hpp>

#include <span>

namespace topolife::detail {

/// The style's window, or else one that holds what each world of a run on a lattice has to show.
any_region window_around(std::span<const any_world> run, const pictures::style& look);

/// Whether a lattice gives its cells other outlines than its stencil does.
bool has_own_outlines(const any_space& topology);

/// One scene that has the cells of every world of a run.
pictures::scene scene_around(std::span<const any_world> run, const pictures::style& look);

/// Gives the cells of a scene, which have no geometry, discs for outlines, and lists the links among them.
void draw_as_graph(pictures::scene& nodes, const any_space& topology);

}  // namespace topolife::detail
