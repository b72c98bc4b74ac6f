#include "server/fillings.hpp"

#include <topolife/core.hpp>
#include <topolife/topologies.hpp>

#include "topology/geometry.hpp"

#include <cmath>

namespace server {
namespace {

using namespace topolife;

constexpr double most_filled = 1 << 24;
constexpr coordinate ships_apart = 12;

/// Along an endless axis it leaves room to grow.
any_region patch_within(const lattice& grid, any_region view) {
  constexpr double most_in_patch = 1 << 18;
  const double side = std::pow(most_in_patch, 1 / static_cast<double>(grid.dimensions()));
  for (std::size_t number = 0; number < grid.dimensions(); ++number) {
    const coordinate seen = detail::length_along(view, number);
    const coordinate wanted = grid.axes()[number].ends == gluing::unbounded ? (seen + 1) / 2 : seen;
    const coordinate length = std::min<coordinate>(wanted, std::llround(side));
    view.min[number] += (seen - length) / 2;
    view.max[number] = view.min[number] + length - 1;
  }
  return detail::overlap(view, detail::with_whole_axes(grid, view));
}

}  // namespace

any_world soup_on(const board& table, std::uint64_t seed, const std::optional<any_region>& in_view) {
  const any_space topology = table.topology();
  const soup state(0.35, seed);
  if (topology.is_finite() && static_cast<double>(topology.cells().size()) <= most_filled)
    return world(topology, state);

  std::vector<any_cell> live;
  if (const std::optional<lattice>& grid = topology.lattice()) {
    const any_region usual = detail::box_of_size(any_point::filled(grid->dimensions(), 16));
    const any_region view = in_view.value_or(detail::with_whole_axes(*grid, usual));
    detail::require_window(grid->dimensions(), view);
    detail::for_each_point(patch_within(*grid, view), [&](const any_cell& cell) {
      if (state(cell)) live.push_back(cell);
    });
  } else {
    std::ranges::copy_if(table.shown->cells, std::back_inserter(live), state);
  }
  return {topology, live};
}

bool takes_ships(const any_space& topology) {
  const std::optional<lattice>& grid = topology.lattice();
  if (!grid || grid->dimensions() != 2 || !grid->extent() || grid->stencil() != topologies::moore) return false;
  return std::min(grid->axes()[0].length, grid->axes()[1].length) >= 8 &&
         detail::volume(*grid->extent()) <= most_filled;
}

document fleet_on(const any_space& topology) {
  if (!takes_ships(topology)) throw error("ships need a bounded grid of squares, at least 8 each way");
  const any_region extent = *topology.lattice()->extent();
  const any_point size = extent.max - extent.min;
  const bool is_strip = topology.lattice()->axes()[1].ends == gluing::open;
  const document ship = open_named(is_strip ? "spaceship" : "glider");
  const auto cells = live_cells(ship.world);
  std::vector<any_cell> live;
  for (coordinate y = is_strip ? (size[1] / 2) - 1 : 1; y + 3 < size[1]; y += is_strip ? size[1] : ships_apart) {
    for (coordinate x = 1; x + 5 < size[0]; x += ships_apart) {
      for (const any_cell& cell : cells) live.emplace_back(extent.min + any_point{x, y} + cell.get<any_point>());
    }
  }
  return {{topology, live}, detail::rule_moved_to(ship.rule, topology)};
}

}  // namespace server
