#include "rule/representatives.hpp"

#include <topolife/detail/ball.hpp>

#include "topology/geometry.hpp"
#include "topology/topology_cache.hpp"

#include <map>
#include <numeric>
#include <set>

namespace topolife::detail {
namespace {

/// Cells differ only by class and by the edges that are near, so one period beyond the reach of each end is enough. A
/// shift can carry any place to an edge, though, so along a shifted axis every place is tried. This is how many places
/// to try from each end that matters.
coordinate telling_depth(const lattice& grid, std::size_t number, bool ends_matter) {
  const axis& along = grid.axes()[number];
  const coordinate depth = (ends_matter ? grid.stencil().reach(number) : 0) + grid.stencil().period(number);
  if (along.ends == gluing::unbounded) return depth;
  return ends_matter && is_shifted(grid, number) ? along.length : std::min(depth, along.length);
}

/// Nothing if there are more than `most`.
std::optional<std::vector<coordinate>> telling_places(const lattice& grid, std::size_t number, double most) {
  const axis& along = grid.axes()[number];
  const bool ends_matter =
      along.ends == gluing::open || (along.ends != gluing::unbounded && has_open_edge(grid) && !is_plain(grid));
  const coordinate depth = telling_depth(grid, number, ends_matter);
  if (static_cast<double>(depth) > most) return std::nullopt;
  std::vector<coordinate> places(static_cast<std::size_t>(depth));
  std::iota(places.begin(), places.end(), along.origin);
  for (coordinate place = std::max(depth, along.length - depth); ends_matter && place < along.length; ++place) {
    places.push_back(along.origin + place);
  }
  return places;
}

std::optional<std::vector<representative>> lattice_representatives(const topology_data& topology, const lattice& grid) {
  constexpr double most_work = 1 << 22;
  const double most_cells = most_work / grid.stencil().size(grid.dimensions());
  std::vector<std::vector<coordinate>> places;
  any_region choices{any_point::filled(grid.dimensions()), any_point::filled(grid.dimensions())};
  for (std::size_t number = 0; number < grid.dimensions(); ++number) {
    std::optional<std::vector<coordinate>> along = telling_places(grid, number, std::min(most_cells, most_work));
    if (!along) return std::nullopt;
    choices.max[number] = std::ssize(places.emplace_back(*std::move(along))) - 1;
  }
  if (volume(choices) > most_cells) return std::nullopt;

  std::vector<representative> representatives;
  std::set<std::pair<std::size_t, std::vector<std::size_t>>> met;
  for_each_point(choices, [&](any_point cell) {
    for (std::size_t number = 0; number < cell.size(); ++number) {
      cell[number] = places[number][static_cast<std::size_t>(cell[number])];
    }
    const std::vector<any_point>& offsets = offsets_at(topology, cell);
    std::vector<std::size_t> directions;
    for (std::size_t direction = 0; direction < offsets.size(); ++direction) {
      if (grid.resolve(cell + offsets[direction])) directions.push_back(direction);
    }
    const std::size_t cell_class = grid.stencil().class_of(cell);
    if (met.emplace(cell_class, directions).second)
      representatives.push_back({cell, directions.size(), cell_class, directions});
  });
  return representatives;
}

/// The stencil's size, unless an open axis is too short for any cell to have it whole.
std::size_t highest_degree_on(const topology_data& topology, const lattice& grid) {
  const auto whole = static_cast<std::size_t>(grid.stencil().size(grid.dimensions()));
  if (!has_open_edge(grid)) return whole;
  const any_point middle = middle_cell(grid);
  any_region room{middle, middle};
  bool has_shift = false;
  for (std::size_t number = 0; number < grid.dimensions(); ++number) {
    const axis& along = grid.axes()[number];
    const bool is_open = along.ends == gluing::open;
    room.min[number] = is_open ? along.origin - middle[number] : -coordinate_limit;
    room.max[number] = is_open ? room.min[number] + along.length - 1 : coordinate_limit;
    has_shift |= is_open && is_shifted(grid, number);
  }
  if (const auto measure = grid.stencil().measure(); measure && !has_shift) {
    return static_cast<std::size_t>(
               ball_offsets_in(*measure, grid.stencil().reach(0), room, static_cast<double>(whole + 1))) -
           1;
  }
  const std::optional<std::vector<representative>> representatives = lattice_representatives(topology, grid);
  return representatives ? std::ranges::max(*representatives, {}, &representative::degree).degree : whole;
}

std::vector<representative> graph_representatives(const numbering& numbers) {
  std::map<std::size_t, std::size_t> slot_of_degree;
  for (std::size_t slot = 0; slot < numbers.slots(); ++slot) {
    if (!numbers.is_vacant(slot)) slot_of_degree.try_emplace(numbers.links()->steps_from(slot).size(), slot);
  }
  std::vector<representative> representatives;
  representatives.reserve(slot_of_degree.size());
  for (const auto& [degree, slot] : slot_of_degree) representatives.push_back({numbers.cell_at(slot), degree});
  return representatives;
}

/// Nothing if there are too many kinds, as when each link has a weight of its own.
std::optional<std::vector<representative>> weighted_representatives(const numbering& numbers,
                                                                    const link_weights& weights) {
  constexpr std::size_t most_kinds = 1 << 10;
  std::set<std::vector<double>> met;
  std::vector<representative> representatives;
  for (std::size_t slot = 0; slot < numbers.slots(); ++slot) {
    const std::span<const double> own = weights.from(slot);
    if (numbers.is_vacant(slot) || !met.emplace(own.begin(), own.end()).second) continue;
    if (met.size() > most_kinds) return std::nullopt;
    representatives.push_back({numbers.cell_at(slot), own.size()});
  }
  return representatives;
}

}  // namespace

std::optional<std::vector<representative>> representatives_of(const topology_data& topology) {
  using found = std::optional<std::vector<representative>>;
  if (!topology.lattice && !topology.numbering) return std::nullopt;
  return *topology.cache->get<const found>([&topology] {
    if (topology.weights_by_slot)
      return std::make_shared<const found>(weighted_representatives(*topology.numbering, *topology.weights_by_slot));
    return std::make_shared<const found>(topology.lattice ? lattice_representatives(topology, *topology.lattice)
                                                          : graph_representatives(*topology.numbering));
  });
}

std::vector<representative> nearby_representatives(const topology_data& topology) {
  constexpr std::size_t most_cells = 32;
  const any_cell* const known = topology.origin ? &*topology.origin : topology.cache->known_cell();
  std::vector<representative> representatives;
  if (known == nullptr) return representatives;
  const auto note_degree = [&](const any_cell& cell, std::vector<any_cell>& around) {
    topology.neighbours(cell, around);
    if (std::ranges::count(representatives, around.size(), &representative::degree) == 0)
      representatives.push_back({cell, around.size()});
  };
  ball_around(note_degree, {known, 1}, {.most_cells = most_cells});
  return representatives;
}

any_point middle_cell(const lattice& grid) {
  any_point middle = any_point::filled(grid.dimensions());
  for (std::size_t number = 0; number < middle.size(); ++number) {
    middle[number] = grid.axes()[number].origin + (grid.axes()[number].length / 2);
  }
  return middle;
}

std::size_t highest_degree(const topology_data& topology) {
  if (topology.lattice) return highest_degree_on(topology, *topology.lattice);
  return topology.require_finite("finding the highest degree").links()->highest_degree();
}

}  // namespace topolife::detail
