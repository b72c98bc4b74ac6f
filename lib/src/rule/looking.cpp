#include "rule/looking.hpp"

#include <topolife/detail/cell_row.hpp>

#include "base/text/message.hpp"
#include "topology/directions.hpp"
#include "topology/geometry.hpp"
#include "topology/topology_cache.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace topolife::detail {
namespace {

bool is_nowhere_else(const any_point& offset) { return offset == any_point::filled(offset.size()); }

int place_on_lattice(const topology_data& topology, const any_cell& cell, const any_point& offset) {
  const lattice& grid = *topology.lattice;
  const std::vector<any_point>& offsets = offsets_at(topology, cell.coordinates());
  const auto place = std::ranges::find(offsets, offset);
  if (place == offsets.end()) {
    if (offset.size() == grid.dimensions() && is_nowhere_else(offset)) return direction_table::itself;
    fail("the rule looks at the offset ", offset, ", which is not in the stencil");
  }
  if (!has_open_edge(grid)) return static_cast<int>(place - offsets.begin());

  // The list skips the neighbours that are missing.
  const auto exists = [&, centre = cell.get<any_point>()](const any_point& step) {
    return grid.resolve(centre + step).has_value();
  };
  return exists(offset) ? static_cast<int>(std::count_if(offsets.begin(), place, exists)) : direction_table::missing;
}

int place_off_lattice(const topology_data& topology, const any_cell& cell, const any_point& offset) {
  const std::optional<any_cell> wanted = point_toward(topology, cell, offset);
  std::vector<any_cell> neighbours;
  topology.neighbours(cell, neighbours);
  const auto place = std::ranges::find(neighbours, wanted);
  if (place != neighbours.end()) return static_cast<int>(place - neighbours.begin());
  return is_nowhere_else(offset) ? direction_table::itself : direction_table::missing;
}

}  // namespace

int place_toward(const topology_data& topology, const any_cell& cell, const any_point& offset) {
  return (topology.lattice ? place_on_lattice : place_off_lattice)(topology, cell, offset);
}

std::optional<coordinate> reach_of_directions(const topology_data& topology) {
  const std::size_t dimensions = dimensions_of(topology);
  if (!topology.lattice) {
    // Each cell has entries of its own.
    const bool is_small = dimensions >= 1 && dimensions <= 3 && topology.numbering &&
                          topology.numbering->links()->highest_degree() <= std::numeric_limits<std::int16_t>::max();
    return is_small ? std::optional(1) : std::nullopt;
  }
  const stencil& shape = topology.lattice->stencil();
  coordinate reach = 0;
  for (std::size_t axis = 0; axis < dimensions; ++axis) reach = std::max(reach, shape.reach(axis));
  const double entries = std::pow((2 * static_cast<double>(reach)) + 1, dimensions);
  const bool is_small = std::max<double>(entries, shape.size(dimensions)) <= std::numeric_limits<std::int16_t>::max();
  return is_small ? std::optional(reach) : std::nullopt;
}

std::vector<std::int16_t> directions_from(const topology_data& topology, const any_cell& cell, coordinate reach) {
  const auto centre = cell.get<any_point>();
  const any_region near{any_point::filled(centre.size(), -reach), any_point::filled(centre.size(), reach)};
  std::vector<std::int16_t> entries(static_cast<std::size_t>(volume(near)), direction_table::not_known);
  const auto entry_for = [&](const any_point& offset) -> std::int16_t& {
    coordinate entry = 0;
    for (const coordinate along : offset) entry = (entry * ((2 * reach) + 1)) + along + reach;
    return entries[static_cast<std::size_t>(entry)];
  };

  if (!topology.lattice) {
    for_each_point(near, [&](const any_point& offset) {
      try {
        entry_for(offset) = static_cast<std::int16_t>(place_toward(topology, cell, offset));
      } catch (const error&) {
        return;  // It is an error only if the rule does look there.
      }
    });
    return entries;
  }

  std::int16_t listed = 0;
  for (const any_point& offset : offsets_at(topology, centre)) {
    const bool exists = !has_open_edge(*topology.lattice) || topology.lattice->resolve(centre + offset);
    const std::int16_t place = exists ? listed++ : std::int16_t{direction_table::missing};
    if (entry_for(offset) == direction_table::not_known) entry_for(offset) = place;
  }
  std::int16_t& middle = entries[entries.size() / 2];
  if (middle == direction_table::not_known) middle = direction_table::itself;
  return entries;
}

}  // namespace topolife::detail
