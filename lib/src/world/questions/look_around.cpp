#include <topolife/look_around.hpp>

#include "base/cells/disjoint_sets.hpp"
#include "topology/directions.hpp"
#include "topology/geometry.hpp"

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
  disjoint_sets linked(live, world.topology->neighbours);
  std::vector<std::vector<any_cell>> groups(live.size());
  for (std::size_t index = 0; index < live.size(); ++index) groups[linked.root_of(index)].push_back(live[index]);
  std::erase_if(groups, [](const std::vector<any_cell>& group) { return group.empty(); });
  return groups;
}

std::int64_t row_count(const world_data& world) {
  const any_region extent = extent_of(world);
  if (world.topology->numbering->cells() == 0) return 0;
  return static_cast<std::int64_t>(index_in(extent, extent.max) + 1) / length_along(extent, 0);
}

any_region box_of_row(const world_data& world, std::int64_t index) {
  const any_region extent = extent_of(world);
  const auto width = static_cast<std::size_t>(length_along(extent, 0));
  const std::size_t first = static_cast<std::size_t>(index) * width;
  return {point_at(extent, first), point_at(extent, first + width - 1)};
}

}  // namespace topolife::detail
