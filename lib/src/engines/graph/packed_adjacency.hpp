#pragma once

#include "layouts/graph_layout.hpp"

#include <array>
#include <cstdint>
#include <span>

namespace topolife::detail {

/// The links of an irregular topology, packed for byte shuffles. In breadth-first order, sixteen consecutive cells find
/// most of their neighbours in a few *windows* of sixteen consecutive cells, and one shuffle of a window brings each of
/// them a neighbour. Links that share no window are followed one by one.
struct packed_adjacency {
  static constexpr std::size_t block = 16;

  /// In `picks`, for a cell that takes nothing from the window.
  static constexpr std::uint8_t none = 0x80;

  struct window {
    std::array<std::uint8_t, block> picks;
    std::uint32_t start;
    std::uint32_t first_cell;  // Of its block.
  };

  struct stray {
    std::uint32_t cell;
    std::uint32_t neighbour;
  };

  packed_adjacency(const link_table& links, const graph_layout& places);

  /// Writes the binary digits of how many neighbours of each cell are set in `counted`, a plane to a digit.
  void count(const word* counted, std::span<plane> digits, unsigned threads) const;

  std::size_t cells;  // With padding, to fill the plane.
  /// Both in the order of their blocks.
  budgeted_vector<window> windows{"packing the topology's links"};
  budgeted_vector<stray> strays{"packing the topology's links"};
};

}  // namespace topolife::detail
