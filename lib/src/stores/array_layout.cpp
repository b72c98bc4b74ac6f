#include "stores/array_layout.hpp"

#include "topology/topology_cache.hpp"

#include <algorithm>
#include <numeric>

namespace topolife::detail {

std::shared_ptr<const array_layout> array_layout::of(const topology_data& topology) {
  return topology.cache->get<const array_layout>([&] { return std::make_shared<const array_layout>(topology); });
}

array_layout::array_layout(const topology_data& topology) : row_length_(topology.numbering->slots()) {
  if (topology.lattice) {
    add_margins(*topology.lattice);
  } else {
    sort_if_irregular(*topology.numbering->links());
  }
}

void array_layout::add_margins(const lattice& grid) {
  const axis& along_x = grid.axes()[0];
  const auto length = static_cast<std::size_t>(along_x.length);
  const auto reach = static_cast<std::size_t>(grid.stencil().reach(0));
  const bool only_wraps = along_x == axis::wrapped(along_x.length).from(along_x.origin);
  if (!only_wraps || reach == 0 || length < std::max(shortest_run, reach)) return;
  margin_ = reach;
  rows_ = row_length_ / length;
  row_length_ = length;
}

void array_layout::sort_if_irregular(const link_table& links) {
  std::size_t in_runs = 0;
  links.for_each_run([&in_runs](std::size_t /*first*/, std::size_t count, link_table::kind /*kind*/) {
    if (count >= shortest_run) in_runs += count;
  });
  if (2 * in_runs >= links.slots()) return;

  slot_at_index_.resize(links.slots());
  std::iota(slot_at_index_.begin(), slot_at_index_.end(), 0U);
  // The vacant slots come first.
  std::ranges::sort(slot_at_index_, {}, [&links](std::size_t slot) {
    return std::pair(links.kind_of(slot) == link_table::vacant ? 0 : links.steps_from(slot).size() + 1, slot);
  });
  index_of_slot_.resize(links.slots());
  for (std::uint32_t index = 0; index < links.slots(); ++index) index_of_slot_[slot_at_index_[index]] = index;
}

}  // namespace topolife::detail
