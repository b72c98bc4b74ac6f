#include <topolife/arrays.hpp>
#include <topolife/look_around.hpp>

#include "base/cells/cell_map.hpp"
#include "stores/packed_store.hpp"
#include "topology/directions.hpp"
#include "topology/geometry.hpp"

#include <numeric>

namespace topolife::detail {
namespace {

any_region extent_of(const world_data& world) {
  constexpr std::string_view purpose = "walking by rows";
  world.topology->require_finite(purpose);
  const std::size_t dimensions = require_points(*world.topology, purpose);
  return box_around_cells(*world.topology).value_or(box_of_size(any_point::filled(dimensions, 1)));
}

}  // namespace

std::vector<std::vector<any_cell>> groups_of(const world_data& world) {
  cell_index live("finding the connected groups");
  for_each_live(world, [&live](const any_cell& cell, any_state /*state*/) { live.insert(cell); });

  // Union-find, in which a group's root is its first cell.
  std::vector<std::size_t> parents(live.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto root_of = [&parents](std::size_t index) {
    for (; parents[index] != index; index = parents[index]) parents[index] = parents[parents[index]];
    return index;
  };
  std::vector<any_cell> around;
  for (std::size_t index = 0; index < live.size(); ++index) {
    world.topology->neighbours(live[index], around);
    for (const any_cell& neighbour : around) {
      const std::optional<std::size_t> other = live.find(neighbour);
      if (!other) continue;
      const auto [first, second] = std::minmax({root_of(index), root_of(*other)});
      parents[second] = first;
    }
  }

  std::vector<std::vector<any_cell>> groups(live.size());
  for (std::size_t index = 0; index < live.size(); ++index) groups[root_of(index)].push_back(live[index]);
  std::erase_if(groups, [](const std::vector<any_cell>& group) { return group.empty(); });
  return groups;
}

std::optional<std::vector<any_state>> states_in_order(const world_data& world, const numbering* numbers) {
  const auto* const packed = world.cells->held_as<packed_store>();
  if (packed == nullptr || numbers != world.topology->numbering.get()) return std::nullopt;
  require_memory(2 * static_cast<double>(numbers->slots()), "the list of states");
  std::vector<any_state> states(numbers->cells());
  copy_states(world, states, std::nullopt);
  return states;
}

std::int64_t row_count(const world_data& world) {
  const any_region extent = extent_of(world);
  if (world.topology->numbering->cells() == 0) return 0;
  return static_cast<std::int64_t>(index_in(extent, extent.max) + 1) / length_along(extent, 0);
}

std::vector<any_state> row_of(const world_data& world, std::int64_t index) {
  const any_region extent = extent_of(world);
  const auto width = static_cast<std::size_t>(length_along(extent, 0));
  const std::size_t first = static_cast<std::size_t>(index) * width;
  return states_in(world, {point_at(extent, first), point_at(extent, first + width - 1)});
}

}  // namespace topolife::detail
