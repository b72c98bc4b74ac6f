#include "layouts/layout.hpp"

#include "bits/kernels.hpp"
#include "layouts/graph_layout.hpp"
#include "layouts/grid_layout.hpp"
#include "topology/topology_cache.hpp"

#include <algorithm>

namespace topolife::detail {

std::shared_ptr<const layout> layout_of(const topology_data& topology) {
  return topology.cache->get<const layout>([&topology]() -> std::shared_ptr<const layout> {
    if (topology.lattice) return make_grid_layout(*topology.lattice);
    return std::make_shared<const graph_layout>(*topology.require_finite("packing the cells").links());
  });
}

void layout::extend(planes& bits, int states) const {
  while (bits.size() < planes_for(states)) bits.push_back(plane::zeroed(words(), margin()));
}

void layout::toggle(planes& bits, std::size_t slot, std::span<const any_state> states) const {
  while (!states.empty()) {
    placement place = locate(slot);
    place.count = std::min(place.count, states.size());
    for (std::size_t k = 0; k < bits.size(); ++k) deposit(states.data(), k, place, bits[k].data());
    states = states.subspan(place.count);
    slot += place.count;
  }
}

void layout::read(const planes& bits, std::size_t slot, std::span<any_state> states) const {
  std::ranges::fill(states, 0);
  while (!states.empty()) {
    placement place = locate(slot);
    place.count = std::min(place.count, states.size());
    for (std::size_t k = 0; k < bits.size(); ++k) extract(bits[k].data(), place, k, states.data());
    states = states.subspan(place.count);
    slot += place.count;
  }
}

std::optional<difference> layout::find_difference(const planes& left, const planes& right) const {
  std::optional<difference> found;
  for_each_stretch([&](const stretch& cells) {
    for (std::size_t k = 0; k < left.size() && !found; ++k) {
      for (difference here{k, cells.first, cells.lanes}; here.index < cells.first + cells.words && !found;
           ++here.index) {
        if (here.tells_apart(left, right)) found = here;
      }
    }
  });
  return found;
}

}  // namespace topolife::detail
