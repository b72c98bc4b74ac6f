#include "engines/graph/packed_adjacency.hpp"

#include "base/threads/interruption.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

using stray = packed_adjacency::stray;
constexpr std::size_t cells_a_block = packed_adjacency::block;

/// Covers the links of one block with windows, from the lowest neighbour up.
void pack_block(std::vector<stray>& links, std::uint32_t first_cell, packed_adjacency& packed) {
  constexpr std::size_t fewest_links_a_window = 2;
  std::ranges::sort(links, {}, &stray::neighbour);
  std::vector<stray> taken;
  std::vector<stray> left;
  for (auto first = links.begin(); first != links.end();) {
    const std::uint32_t start = first->neighbour;
    const auto end =
        std::find_if(first, links.end(), [start](stray link) { return link.neighbour - start >= cells_a_block; });
    std::array<std::uint8_t, cells_a_block> picks{};
    picks.fill(packed_adjacency::none);
    taken.clear();
    left.clear();
    for (const stray& link : std::span(first, end)) {
      std::uint8_t& pick = picks[link.cell % cells_a_block];
      const bool fits = pick == packed_adjacency::none;
      if (fits) pick = static_cast<std::uint8_t>(link.neighbour - start);
      (fits ? taken : left).push_back(link);
    }
    if (taken.size() < fewest_links_a_window) {
      packed.strays.insert(packed.strays.end(), taken.begin(), taken.end());
    } else {
      packed.windows.push_back({picks, start, first_cell});
    }
    first = std::ranges::copy_backward(left, end).out;
  }
  links.clear();
}

}  // namespace

packed_adjacency::packed_adjacency(const link_table& links, const graph_layout& places)
    : cells(places.words() * word_bits) {
  const auto bit_of = [&places](std::size_t slot) { return static_cast<std::uint32_t>(places.locate(slot).bit); };
  std::vector<std::uint32_t> slot_at(links.slots());
  for (std::size_t slot = 0; slot < links.slots(); ++slot) slot_at[bit_of(slot)] = static_cast<std::uint32_t>(slot);

  std::vector<stray> block_links;
  for (std::size_t first = 0; first < cells; first += cells_a_block) {
    for (std::size_t cell = first; cell < std::min(first + cells_a_block, links.slots()); ++cell) {
      for (const link_table::step step : links.steps_from(slot_at[cell])) {
        block_links.push_back({static_cast<std::uint32_t>(cell), bit_of(link_table::follow(slot_at[cell], step))});
      }
    }
    heed_interruption(block_links.size());
    pack_block(block_links, static_cast<std::uint32_t>(first), *this);
  }
}

}  // namespace topolife::detail
