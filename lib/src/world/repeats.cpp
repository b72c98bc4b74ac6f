#include "world/repeats.hpp"

#include <topolife/detail/ball.hpp>
#include <topolife/detail/cell_test.hpp>
#include <topolife/moves.hpp>

#include "stores/store.hpp"
#include "topology/directions.hpp"
#include "topology/geometry.hpp"
#include "world/world_hash.hpp"

namespace topolife::detail {
namespace {

any_point corner_of(const world_data& world) {
  const topology_data& topology = *world.topology;
  any_point corner = any_point::filled(dimensions_of(topology));
  const std::optional<any_region> box = topology.numbering || corner.size() == 0 ? std::nullopt : bounds_of(world);
  for (std::size_t number = 0; box && number < corner.size(); ++number) {
    const std::optional<lattice>& grid = topology.lattice;
    if (!grid || (grid->axes()[number].ends == gluing::unbounded && !is_flipped(*grid, number)))
      corner[number] = box->min[number];
  }
  return corner;
}

/// Whether the rule is the same after the shift.
bool keeps_tests(const rule_data& rule, const any_point& shift) {
  return !rule.is_positional && std::ranges::all_of(rule.tests, [&](const auto& test) {
    return test->period.size() == shift.size() && within_period(shift, test->period) == any_point::filled(shift.size());
  });
}

/// A function cannot be checked everywhere. So its links are compared around the live cells, and around where they will
/// be after 1, 2, 4, ... 2^16 more shifts.
bool seems_symmetry(const world_data& world, const any_point& shift) {
  const topology_data& topology = *world.topology;
  budgeted_vector<any_cell> live("the list of cells");
  for_each_live(world, [&live](const any_cell& cell, any_state /*state*/) { live.push_back(cell); });
  const cell_index near = ball_around(topology.neighbours, live, {2});
  std::vector<any_cell> here;
  std::vector<any_cell> there;
  any_point far = shift;
  for (int doublings = 0; doublings <= 16 && std::ranges::all_of(far + far, is_in_range);
       ++doublings, far = far + far) {
    const auto moved = [&far](const any_cell& cell) { return any_cell(cell.get<any_point>() + far); };
    for (const any_cell& cell : near.cells()) {
      if (!topology.contains(moved(cell))) return false;
      topology.neighbours(cell, here);
      topology.neighbours(moved(cell), there);
      if (!std::ranges::equal(here, there, {}, moved)) return false;
    }
  }
  return true;
}

bool is_moved(const world_data& earlier, const world_data& later, const any_point& shift) {
  if (background_of(earlier) != background_of(later) || population_of(earlier) != population_of(later)) return false;
  if (earlier.topology->lattice) return same_cells(move_world(earlier, shift), later);
  bool matches = true;
  for_each_live(earlier, [&](const any_cell& cell, any_state state) {
    matches = matches && state_at(later, cell.get<any_point>() + shift) == state;
  });
  return matches;
}

}  // namespace

sighting sight(const world_data& world) {
  const any_point corner = corner_of(world);
  return {world.generation, corner, hash_from(*world.cells, corner)};
}

bool would_repeat(const world_data& world, const bound_rule& rule, std::int64_t generations, const any_point& shift) {
  if (rule.period() == 0 || generations % rule.period() != 0) return false;
  if (shift == any_point::filled(shift.size())) return true;
  const std::optional<lattice>& grid = world.topology->lattice;
  return keeps_tests(rule.data(), shift) &&
         (grid ? grid->stencil().repeats_after(shift) : seems_symmetry(world, shift));
}

std::optional<any_point> shift_between(const world_data& earlier, const world_data& later, const bound_rule& rule) {
  const any_point shift = corner_of(later) - corner_of(earlier);
  if (!would_repeat(earlier, rule, later.generation - earlier.generation, shift)) return std::nullopt;
  const bool stays = shift == any_point::filled(shift.size());
  const bool repeats = stays ? same_cells(earlier, later) : is_moved(earlier, later, shift);
  return repeats ? std::optional(shift) : std::nullopt;
}

}  // namespace topolife::detail
