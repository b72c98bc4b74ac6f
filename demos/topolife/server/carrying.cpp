#include "server/carrying.hpp"

#include <topolife/core.hpp>
#include <topolife/topologies/grids.hpp>

#include "base/arithmetic.hpp"
#include "topology/geometry.hpp"

namespace server {
namespace {

using namespace topolife;

using placed_cells = std::vector<std::pair<any_cell, any_state>>;

/// New axes are entered at 0. Of those that are lost, the slice that is kept is the first with a live cell.
any_world with_dimensions(const any_world& w, std::size_t dimensions) {
  const any_space open_space = topologies::infinite(dimensions);
  const std::size_t had = w.topology().lattice()->dimensions();
  if (had == dimensions) return w | onto(open_space);

  const std::size_t shared = std::min(had, dimensions);
  const auto live = live_cells(w);
  placed_cells kept;
  for (const any_cell& cell : live) {
    if (!std::ranges::equal(cell.coordinates().subspan(shared), live[0].coordinates().subspan(shared))) break;
    any_point place = any_point::filled(dimensions);
    for (std::size_t axis = 0; axis < shared; ++axis) place[axis] = cell.coordinates()[axis];
    kept.emplace_back(place, w(cell));
  }
  return {open_space, kept};
}

/// It is a whole number of the tiling's periods, so that each cell keeps its shape.
any_point shift_into(const lattice& to, const lattice& from, const any_region& live) {
  any_point shift = any_point::filled(to.dimensions());
  for (std::size_t number = 0; number < shift.size(); ++number) {
    const axis& along = to.axes()[number];
    const bool is_resized = number < from.dimensions() && from.axes()[number].ends != gluing::unbounded &&
                            from.axes()[number].origin == along.origin;
    const coordinate last = along.origin + along.length - 1;
    const bool fits = live.min[number] >= along.origin && live.max[number] <= last;
    if (along.ends == gluing::unbounded || is_resized || fits) continue;
    shift[number] = along.origin + ((along.length - detail::length_along(live, number)) / 2) - live.min[number];
    shift[number] -= detail::floor_mod(shift[number], to.stencil().period(number));
  }
  return shift;
}

any_world between_lattices(const any_world& w, const any_space& target) {
  const lattice& grid = *target.lattice();
  if (grid == *w.topology().lattice()) return w | onto(target);
  const any_world free = with_dimensions(w, grid.dimensions());
  const std::optional<any_region> live = bounds(free);
  if (!live || detail::is_all_unbounded(grid)) return free | onto(target);
  const any_point shift = shift_into(grid, *w.topology().lattice(), *live);
  const any_region room = detail::with_whole_axes(grid, {live->min + shift, live->max + shift});
  return free | moved(shift) | cropped(room) | onto(target);
}

any_world by_name(const any_world& w, const any_space& target) {
  placed_cells kept;
  for (const any_cell& cell : live_cells(w)) {
    if (target.contains(cell)) kept.emplace_back(cell, w(cell));
  }
  return {target, kept};
}

}  // namespace

any_world carried_to(const any_world& w, const any_space& target) {
  const bool is_from_lattice = w.topology().lattice().has_value();
  if (is_from_lattice != target.lattice().has_value()) return any_world(target).renumbered(w.generation());
  return (is_from_lattice ? between_lattices(w, target) : by_name(w, target)).renumbered(w.generation());
}

std::optional<any_world> with_cells_left_out(const any_world& shown, const any_world& original) {
  const std::optional<lattice> here = shown.topology().lattice();
  const std::optional<lattice> there = original.topology().lattice();
  if (!here || !there || here->dimensions() != there->dimensions()) return std::nullopt;
  const any_space open_space = topologies::infinite(here->dimensions());
  const any_region live = bounds(original).value();
  const any_point shift = shift_into(*here, *there, live);
  const any_world all = original | onto(open_space) | moved(shift);
  const any_world within = all | cropped(detail::with_whole_axes(*here, {live.min + shift, live.max + shift}));
  const any_world left_out =
      combine(all, within, [](any_state one, any_state other) { return other == 0 ? one : any_state{0}; });
  const any_world whole = overlay(left_out, shown | onto(open_space));

  // Bounded axes that are numbered as those of `shown` are, so that its cells stay in place when the size changes.
  const any_region room = bounds(whole).value();
  std::vector<axis> axes;
  for (const axis& along : here->axes()) {
    const bool is_boxed = along.ends != gluing::unbounded && room.min[axes.size()] >= along.origin;
    axes.push_back(is_boxed ? axis::open(room.max[axes.size()] - along.origin + 1).from(along.origin)
                            : axis::unbounded());
  }
  return (whole | onto(any_space(lattice(axes, topologies::moore)))).renumbered(shown.generation());
}

}  // namespace server
