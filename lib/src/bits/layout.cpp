#include "bits/layout.hpp"

#include "bits/kernels.hpp"
#include "dense/grid_layout.hpp"
#include "graph/graph_layout.hpp"
#include "topology/topology_cache.hpp"

#include <algorithm>

namespace topolife::detail {

const layout& layout_of(const topology_data& topology) {
  return *topology.cache->layout.get([&topology]() -> std::shared_ptr<const layout> {
    if (topology.lattice) return make_grid_layout(*topology.lattice);
    return std::make_shared<const graph_layout>(*topology.require_finite("packing the cells").links());
  });
}

void layout::extend(planes& bits, int states) const {
  while (bits.size() < planes_for(states)) bits.push_back(plane::zeroed(words(), margin()));
}

void layout::add(planes& bits, std::size_t slot, std::span<const any_state> states) const {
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

bool layout::same_cells(const planes& left, const planes& right) const {
  word differences = 0;
  for_each_stretch([&](const stretch& cells) {
    for (std::size_t k = 0; k < left.size() && differences == 0; ++k) {
      const word* const mine = left[k].data() + cells.first;
      const word* const theirs = right[k].data() + cells.first;
      word here = 0;
      for (std::size_t i = 0; i < cells.words; ++i) here |= mine[i] ^ theirs[i];
      differences |= here & cells.lanes;
    }
  });
  return differences == 0;
}

}  // namespace topolife::detail
