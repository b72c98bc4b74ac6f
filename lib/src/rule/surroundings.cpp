#include <topolife/neighbourhood.hpp>

#include "base/message.hpp"
#include "topology/topology_cache.hpp"

namespace topolife::detail {

any_state surroundings::at(const any_point& offset) const {
  was_inspected = true;
  const std::vector<any_point>& offsets = offsets_at(*topology, cell->coordinates());
  const auto place = std::ranges::find(offsets, offset);
  if (place == offsets.end()) fail("the rule looks at the offset ", offset, ", which is not in the stencil");
  if (states.size() == offsets.size()) return states[static_cast<std::size_t>(place - offsets.begin())];

  // By an open edge, `states` skips the neighbours that are missing.
  const lattice& grid = topology->require_lattice("looking in a direction");
  const auto exists = [&, centre = cell->get<any_point>()](const any_point& step) {
    return grid.resolve(centre + step).has_value();
  };
  return exists(offset) ? states[static_cast<std::size_t>(std::count_if(offsets.begin(), place, exists))] : 0;
}

any_state surroundings::at(std::size_t index) const {
  was_inspected = true;
  if (is_any_degree) return 0;
  if (index >= states.size()) {
    fail("the rule asks for neighbour ", index, " of the cell ", *cell, ", which has only ", states.size());
  }
  return states[index];
}

}  // namespace topolife::detail
