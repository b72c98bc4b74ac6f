#include "rule/specimens.hpp"

#include "topology/geometry.hpp"
#include "topology/topology_cache.hpp"

#include <map>
#include <set>

namespace topolife::detail {
namespace {

/// Cells differ only by parity and by the edges that are near, so two beyond the reach of each end are enough.
std::vector<coordinate> telling_places(const lattice& grid, std::size_t number) {
  const axis& along = grid.axes()[number];
  const bool ends_matter = along.ends == gluing::open || (has_open_edge(grid) && !is_plain(grid));
  const coordinate depth = (ends_matter ? grid.stencil().reach(number) : 0) + (grid.stencil().has_parity() ? 2 : 1);
  const coordinate length = along.ends == gluing::unbounded ? depth : along.length;
  std::set<coordinate> places;
  for (coordinate inward = 0; inward < std::min(depth, length); ++inward) {
    places.insert(along.origin + inward);
    if (ends_matter) places.insert(along.origin + length - 1 - inward);
  }
  return {places.begin(), places.end()};
}

std::optional<std::vector<specimen>> lattice_specimens(const topology_data& topology, const lattice& grid) {
  constexpr double most_work = 1 << 22;
  std::vector<std::vector<coordinate>> places;
  any_region choices{any_point::filled(grid.dimensions()), any_point::filled(grid.dimensions())};
  for (std::size_t number = 0; number < grid.dimensions(); ++number) {
    choices.max[number] = std::ssize(places.emplace_back(telling_places(grid, number))) - 1;
  }
  if (volume(choices) * grid.stencil().size(grid.dimensions()) > most_work) return std::nullopt;

  std::vector<specimen> specimens;
  std::set<std::pair<bool, std::vector<std::size_t>>> met;
  for_each_point(choices, [&](any_point cell) {
    for (std::size_t number = 0; number < cell.size(); ++number) {
      cell[number] = places[number][static_cast<std::size_t>(cell[number])];
    }
    const std::vector<any_point>& offsets = offsets_at(topology, cell);
    std::vector<std::size_t> directions;
    for (std::size_t direction = 0; direction < offsets.size(); ++direction) {
      if (grid.resolve(cell + offsets[direction])) directions.push_back(direction);
    }
    const bool is_odd = grid.stencil().is_odd(cell);
    if (met.emplace(is_odd, directions).second) specimens.push_back({cell, directions.size(), is_odd, directions});
  });
  return specimens;
}

std::vector<specimen> graph_specimens(const numbering& numbers) {
  std::map<std::size_t, std::size_t> slot_of_degree;
  for (std::size_t slot = 0; slot < numbers.slots(); ++slot) {
    if (!numbers.is_vacant(slot)) slot_of_degree.try_emplace(numbers.links()->steps_from(slot).size(), slot);
  }
  std::vector<specimen> specimens;
  specimens.reserve(slot_of_degree.size());
  for (const auto& [degree, slot] : slot_of_degree) specimens.push_back({numbers.cell_at(slot), degree});
  return specimens;
}

}  // namespace

std::optional<std::vector<specimen>> specimens_of(const topology_data& topology) {
  if (topology.lattice) return lattice_specimens(topology, *topology.lattice);
  if (topology.numbering) return graph_specimens(*topology.numbering);
  return std::nullopt;
}

specimen any_specimen(const topology_data& topology) {
  constexpr std::size_t plenty = 64;
  if (!topology.origin) return {any_cell(), plenty};
  std::vector<any_cell> around;
  topology.neighbours(*topology.origin, around);
  return {*topology.origin, around.size()};
}

std::size_t highest_degree(const topology_data& topology) {
  if (const auto& grid = topology.lattice) return static_cast<std::size_t>(grid->stencil().size(grid->dimensions()));
  return topology.require_finite("finding the highest degree").links()->highest_degree();
}

}  // namespace topolife::detail
