#include "topology/motions.hpp"

#include "base/arithmetic.hpp"
#include "base/text/message.hpp"
#include "base/text/text.hpp"
#include "topology/directions.hpp"
#include "topology/tiling_symmetry.hpp"

#include <algorithm>
#include <utility>

namespace topolife::detail {
namespace {

bool is_tiled(const topology_data& topology) { return topology.lattice && topology.lattice->stencil().is_tiling(); }

void require_axis(std::size_t axis, std::size_t dimensions) {
  if (axis >= dimensions) fail("there is no axis ", axis, ": this world's run from 0 to ", dimensions - 1);
}

/// The box whose middle is the pivot: all of each bounded axis, and the origin along the others.
any_region box_of_pivot(const topology_data& topology) {
  const any_point zero = any_point::filled(dimensions_of(topology));
  return topology.lattice ? with_whole_axes(*topology.lattice, {zero, zero})
                          : box_around_cells(topology).value_or(any_region{zero, zero});
}

/// Whether points that the gluing makes one cell are still one after the map.
bool respects_gluing(const lattice& grid, const lattice_map& map) {
  const any_point corner = with_whole_axes(grid, box_of_size(any_point::filled(grid.dimensions(), 1))).min;
  for (std::size_t axis = 0; axis < grid.dimensions(); ++axis) {
    if (grid.axes()[axis].ends != gluing::wrapped) continue;
    any_point beyond = corner;
    beyond[axis] += grid.axes()[axis].length;
    if (grid.resolve(map(beyond)) != grid.resolve(map(grid.resolve(beyond).value_or(corner)))) return false;
  }
  return true;
}

/// Where cells are of several classes, each must land on one that has its links, turned.
bool keeps_classes_apart(const lattice& grid, const lattice_map& map) {
  const stencil& shape = grid.stencil();
  if (shape.classes() == 1 || shape.is_tiling()) return true;
  const coordinate longest_period = std::ranges::max(period_of(shape, grid.dimensions()));
  return keeps_neighbours(map, shape, any_point::filled(grid.dimensions(), longest_period));
}

/// A torus has no middle of its own, so if there is no such motion about the grid's, one about the origin will do.
motion settle(const topology_data& topology, const std::optional<lattice_map>& about_middle,
              const std::optional<lattice_map>& about_origin, std::string_view what) {
  const std::optional<lattice>& grid = topology.lattice;
  if (about_middle && (!grid || keeps_classes_apart(*grid, *about_middle)))
    return {*about_middle, grid && respects_gluing(*grid, *about_middle)};
  if (grid && grid->extent() && !has_open_edge(*grid) && about_origin && respects_gluing(*grid, *about_origin) &&
      keeps_classes_apart(*grid, *about_origin)) {
    return {*about_origin};
  }
  fail(what, " about the ", topology.numbering ? "middle of this grid" : "origin",
       " does not take the tiling to itself");
}

motion of_squares(const topology_data& topology, const lattice_map& about_origin, std::string_view what) {
  const any_region box = box_of_pivot(topology);
  any_point twice = (box.min - about_origin(box.min)) + (box.max - about_origin(box.max));
  const bool is_whole = std::ranges::all_of(twice, [](coordinate value) { return value % 2 == 0; });
  for (std::size_t axis = 0; axis < box.min.size(); ++axis) twice[axis] /= 2;
  return settle(topology, is_whole ? std::optional(about_origin.then(twice)) : std::nullopt, about_origin, what);
}

motion of_tiles(const topology_data& topology, const page_motion& about_origin, std::string_view what) {
  const stencil& tiling = topology.lattice->stencil();
  const any_region box = box_of_pivot(topology);
  page_motion about_middle = about_origin;
  if (box.min != box.max) {
    about_middle.pivot = 0;
    for (const any_point& corner :
         {box.min, box.max, any_point{box.min[0], box.max[1]}, any_point{box.max[0], box.min[1]}}) {
      about_middle.pivot += centre_of_cell(tiling, corner) / 4.0;
    }
  }
  return settle(topology, map_of_motion(tiling, about_middle), map_of_motion(tiling, about_origin), what);
}

}  // namespace

motion moving(const topology_data& topology, const any_point& by) {
  const std::size_t dimensions = require_points(topology, "moving a world");
  if (by.size() != dimensions)
    fail("the move ", by, " should have ", dimensions, " coordinates, as the world's cells have");
  require_in_range(by);
  if (topology.lattice && !topology.lattice->stencil().repeats_after(by)) {
    fail("the move ", by, " does not take the tiling to itself; any multiple of its period ",
         period_of(topology.lattice->stencil(), dimensions), " does");
  }
  return {lattice_map::translation(by)};
}

motion turning(const topology_data& topology, int turns, std::optional<plane_of_turn> axes) {
  const std::size_t dimensions = require_points(topology, "turning a world");
  if (!axes && dimensions != 2) {
    fail("this world has ", counted(static_cast<std::int64_t>(dimensions), "dimension"),
         dimensions > 2 ? ", so name two axes: turned(turns, from, toward)" : ", so it cannot be turned");
  }
  const auto [from, toward] = axes.value_or(plane_of_turn{0, 1});
  require_axis(std::max(from, toward), dimensions);
  if (from == toward) fail("a turn needs two different axes");

  if (is_tiled(topology)) {
    std::optional<page_motion> turn = smallest_turn(topology.lattice->stencil());
    if (!turn) fail("no turn about the origin takes this tiling to itself");
    constexpr int whole_turns = 12;
    turn->turn = std::polar(1.0, std::arg(turn->turn) * (turns % whole_turns) * (from == 0 ? 1 : -1));
    return of_tiles(topology, *turn, "that turn");
  }
  lattice_map map = lattice_map::translation(any_point::filled(dimensions));
  for (std::int64_t done = 0; done < floor_mod(turns, 4); ++done) {
    for (any_point& step : map.steps) step[from] = -std::exchange(step[toward], step[from]);
  }
  return of_squares(topology, map, "that turn");
}

motion mirroring(const topology_data& topology, std::size_t axis) {
  const std::size_t dimensions = require_points(topology, "mirroring a world");
  require_axis(axis, dimensions);
  if (is_tiled(topology)) {
    return of_tiles(topology, {axis == 0 ? -1 : 1, true, centre_of_cell(topology.lattice->stencil(), {0, 0})},
                    "mirroring");
  }
  lattice_map map = lattice_map::translation(any_point::filled(dimensions));
  map.steps[axis][axis] = -1;
  return of_squares(topology, map, "mirroring");
}

}  // namespace topolife::detail
