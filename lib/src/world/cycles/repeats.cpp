#include "world/cycles/repeats.hpp"

#include <topolife/detail/cell_test.hpp>
#include <topolife/moves.hpp>

#include "stores/store.hpp"
#include "topology/directions.hpp"
#include "topology/geometry.hpp"
#include "world/cycles/world_hash.hpp"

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

}  // namespace

bool is_moved(const world_data& earlier, const world_data& later, const any_point& shift) {
  if (population_of(earlier) != population_of(later)) return false;
  const auto has_image = [&](const any_cell& cell) { return later.topology->contains(cell.get<any_point>() + shift); };
  bool stays_inside = true;
  if (!earlier.topology->lattice)
    for_each_live(earlier,
                  [&](const any_cell& cell, any_state /*state*/) { stays_inside = stays_inside && has_image(cell); });
  if (!stays_inside) return false;
  const auto image_of = [&shift](const any_cell& cell) { return any_cell(cell.get<any_point>() + shift); };
  return same_cells(earlier.topology->lattice ? move_world(earlier, shift) : carry_world(earlier, image_of), later);
}

std::uint32_t sighting_log::latest_with(std::uint64_t hash) const {
  const auto number =
      index_.find(hash_index::shorten(hash), [&](std::size_t known) { return entries_[latest_[known]].hash == hash; });
  return number ? latest_[*number] : none;
}

void sighting_log::add(std::uint64_t hash, std::int64_t generation) {
  const std::size_t number = index_.find_or_add(
      hash_index::shorten(hash), [&](std::size_t known) { return entries_[latest_[known]].hash == hash; },
      [&] { latest_.push_back(none); });
  entries_.push_back({hash, generation, latest_[number]});
  latest_[number] = static_cast<std::uint32_t>(entries_.size() - 1);
}

sighting sight(const world_data& world) {
  const any_point corner = corner_of(world);
  return {corner, hash_from(*world.cells, corner)};
}

bool would_repeat(const bound_rule& rule, std::int64_t generations, const any_point& shift) {
  if (rule.period() == 0 || generations % rule.period() != 0) return false;
  if (shift == any_point::filled(shift.size())) return true;
  const std::optional<lattice>& grid = rule.topology()->lattice;
  return keeps_tests(rule.data(), shift) && (!grid || grid->stencil().repeats_after(shift));
}

std::optional<any_point> shift_between(const world_data& earlier, const world_data& later, const bound_rule& rule) {
  const any_point shift = corner_of(later) - corner_of(earlier);
  if (!would_repeat(rule, later.generation - earlier.generation, shift)) return std::nullopt;
  const bool stays = shift == any_point::filled(shift.size());
  const bool repeats = stays ? same_cells(earlier, later) : is_moved(earlier, later, shift);
  return repeats ? std::optional(shift) : std::nullopt;
}

}  // namespace topolife::detail
