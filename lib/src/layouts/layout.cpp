#include "layouts/layout.hpp"

#include "layouts/graph_layout.hpp"
#include "layouts/grid_layout.hpp"
#include "topology/topology_cache.hpp"

#include <algorithm>
#include <cassert>

namespace topolife::detail {
namespace {

/// Covers `count` slots from `first` on, and says with each piece how many came before it.
template <std::invocable<const placement&, std::size_t> Visitor>
void for_each_placement(const layout& places, std::size_t first, std::size_t count, const Visitor& visit) {
  for (std::size_t done = 0; done < count;) {
    placement place = places.locate(first + done);
    place.count = std::min(place.count, count - done);
    visit(place, std::exchange(done, done + place.count));
  }
}

}  // namespace

std::shared_ptr<const layout> layout_of(const topology_data& topology) {
  if (topology.lattice) return grid_layout_of(topology);
  return graph_layout_of(topology);
}

std::shared_ptr<const plane> cell_bits_of(const topology_data& topology) {
  struct cell_bits {
    plane bits;
  };
  const auto kept = topology.cache->get<const cell_bits>([&topology] {
    const std::shared_ptr<const layout> places = layout_of(topology);
    plane sealed = plane::to_overwrite(places->words(), places->margin());
    std::fill_n(sealed.data(), places->words(), ~word{0});
    places->seal(sealed.data());
    plane own = plane::zeroed(places->words(), 0);
    places->for_each_stretch([&](const stretch& cells) {
      for (std::size_t i = cells.first; i < cells.first + cells.words; ++i)
        own.data()[i] = sealed.data()[i] & cells.lanes;
    });
    return std::make_shared<const cell_bits>(cell_bits{std::move(own)});
  });
  return {kept, &kept->bits};
}

void layout::extend(planes& bits, int states) const {
  while (bits.size() < planes_for(states)) bits.push_back(plane::zeroed(words(), margin()));
}

void layout::toggle(planes& bits, std::size_t slot, std::span<const any_state> states) const {
  assert(std::ranges::all_of(states, [&bits](any_state state) { return state >> bits.size() == 0; }));
  for_each_placement(*this, slot, states.size(), [&](const placement& place, std::size_t done) {
    for (std::size_t k = 0; k < bits.size(); ++k) deposit(&states[done], k, place, bits[k].data());
  });
}

void layout::toggle_bits(word* bits, std::size_t slot, word cells) const {
  while (cells != 0) {
    slot += static_cast<std::size_t>(std::countr_zero(cells));
    cells >>= std::countr_zero(cells);
    const placement place = locate(slot);
    for (word here = cells & lowest_bits(std::min(place.count, word_bits)); here != 0; here &= here - 1) {
      const std::size_t bit = place.bit + (static_cast<std::size_t>(std::countr_zero(here)) * place.stride);
      bits[bit / word_bits] ^= word{1} << bit % word_bits;
    }
    cells &= ~lowest_bits(std::min(place.count, word_bits));
  }
}

void layout::read(const planes& bits, std::size_t slot, std::span<any_state> states) const {
  std::ranges::fill(states, 0);
  for_each_placement(*this, slot, states.size(), [&](const placement& place, std::size_t done) {
    for (std::size_t k = 0; k < bits.size(); ++k) extract(bits[k].data(), place, k, &states[done]);
  });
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
