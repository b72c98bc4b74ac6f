#include "layouts/graph_layout.hpp"

#include <topolife/detail/ball.hpp>

#include "topology/geometry.hpp"
#include "topology/topology_cache.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace topolife::detail {
namespace {

/// Each slot's place in a breadth-first walk. Vacant slots come last.
budgeted_vector<std::uint32_t> breadth_first_places(const link_table& links) {
  constexpr std::uint32_t unplaced = std::numeric_limits<std::uint32_t>::max();
  budgeted_vector<std::uint32_t> places("ordering the topology's cells");
  budgeted_vector<std::uint32_t> queue("ordering the topology's cells");
  places.resize(links.slots(), unplaced);
  queue.reserve(links.slots());
  const auto reach = [&](std::size_t slot) {
    if (places[slot] != unplaced) return;
    places[slot] = static_cast<std::uint32_t>(queue.size());
    queue.push_back(static_cast<std::uint32_t>(slot));
  };
  const auto explore = [&](std::size_t place) {
    const std::size_t from = queue[place];
    for (const link_table::step step : links.steps_from(from)) reach(link_table::follow(from, step));
  };
  for (std::size_t seed = 0; seed < links.slots(); ++seed) {
    if (links.kind_of(seed) == link_table::vacant || places[seed] != unplaced) continue;
    reach(seed);
    walk_outward(queue, queue.size() - 1, explore);
  }
  for (std::size_t slot = 0; slot < links.slots(); ++slot) reach(slot);
  return places;
}

}  // namespace

graph_layout::graph_layout(const link_table& links)
    : slots_(links.slots()),
      words_(round_up((slots_ / word_bits) + 1, vector_words)),
      regularity_(find_regularity(links)),
      occupied_(plane::zeroed(words_, 0)) {
  if (regularity_) {
    for (const tap& one : regularity_->taps) {
      margin_ = std::max(margin_, (static_cast<std::size_t>(std::abs(one.step)) / word_bits) + (2 * vector_words));
    }
  } else {
    bit_of_slot_ = breadth_first_places(links);
  }

  std::size_t cells = 0;
  links.for_each_run([&](std::size_t first, std::size_t count, link_table::kind kind) {
    if (kind == link_table::vacant) return;
    set_bits(occupied_.data(), regularity_ ? first : cells, count);
    cells += count;
  });
  while (occupied_.data()[first_partial_word_] == ~word{0}) ++first_partial_word_;
}

std::shared_ptr<const graph_layout> graph_layout_of(const topology_data& topology) {
  const link_table& links = *topology.require_finite("packing the cells").links();
  return topology.cache->get<const graph_layout>([&links] { return std::make_shared<const graph_layout>(links); });
}

void graph_layout::seal(word* bits) const {
  const word* const occupied = occupied_.data();
  for (std::size_t i = first_partial_word_, end = words_; i < end; ++i) bits[i] &= occupied[i];
}

}  // namespace topolife::detail
