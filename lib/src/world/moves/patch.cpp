#include "world/moves/patch.hpp"

#include <topolife/detail/ball.hpp>
#include <topolife/detail/world_data.hpp>

#include "base/text/message.hpp"
#include "stores/bit_rows.hpp"
#include "topology/directions.hpp"
#include "topology/geometry.hpp"

namespace topolife::detail {
namespace {

/// Under Moore's stencil the cells within some steps are a box, unless the box would cross a seam.
std::optional<any_region> box_within(const lattice& grid, const any_point& centre, std::int64_t radius) {
  if (grid.stencil().measure() != stencil::norm::chebyshev || !is_plain(grid)) return std::nullopt;
  if (radius >= coordinate_limit / 2 / grid.stencil().reach(0))
    fail<limit_error>("the radius ", radius, " is too large");
  const any_point reach = any_point::filled(grid.dimensions(), radius * grid.stencil().reach(0));
  any_region box{centre - reach, centre + reach};
  const any_region whole = with_whole_axes(grid, box);
  for (std::size_t number = 0; number < grid.dimensions(); ++number) {
    if (grid.axes()[number].ends != gluing::wrapped) continue;
    if (length_along(box, number) < length_along(whole, number)) return std::nullopt;
    std::tie(box.min[number], box.max[number]) = std::pair(whole.min[number], whole.max[number]);
  }
  return overlap(box, whole);
}

any_cell centre_of(const topology_data& topology, std::int64_t radius) {
  if (radius < 0) fail("the radius cannot be negative, but is ", radius);
  if (topology.origin) return *topology.origin;
  if (const std::size_t dimensions = dimensions_of(topology); dimensions != 0) {
    if (any_cell zero = any_point::filled(dimensions); topology.contains(zero)) return zero;
  }
  fail("the topology has no origin around which to put a patch; give it an origin()");
}

store_ptr sample_box(const topology_ptr& topology, const any_region& box, const predicate& state) {
  require_memory(volume(box) / 8, "the patch");
  require_memory(static_cast<double>(length_along(box, 0)), "a row of the patch");
  row_writer writer(topology, volume(box));
  std::vector<any_state> row(static_cast<std::size_t>(length_along(box, 0)));
  for_each_row(box, [&](const any_point& start) {
    sample_row(state, start, row);
    writer.add_row(start, row);
  });
  return std::move(writer).finish();
}

}  // namespace

budgeted_vector<any_cell> cells_near_origin(const topology_data& topology, std::int64_t radius) {
  const any_cell origin = centre_of(topology, radius);
  if (const auto& grid = topology.lattice) {
    if (const auto box = box_within(*grid, origin.get<any_point>(), radius)) return cells_of(*box);
  }
  return erase_cells<any_cell>(ball_around(topology.neighbours, {&origin, 1}, {radius}).cells());
}

world_data world_near_origin(topology_ptr topology, std::int64_t radius, const predicate& state) {
  const any_cell origin = centre_of(*topology, radius);
  if (const auto& grid = topology->lattice) {
    if (const auto box = box_within(*grid, origin.get<any_point>(), radius))
      return {topology, sample_box(topology, *box, state)};
  }
  placed_states cells("the patch");
  for (const any_cell& cell : cells_near_origin(*topology, radius)) {
    if (const any_state found = state.at(cell); found != 0) cells.push_back({cell, found});
  }
  return world_from(std::move(topology), cells);
}

}  // namespace topolife::detail
