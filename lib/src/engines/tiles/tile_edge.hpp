#pragma once

#include <topolife/lattice.hpp>

#include "engines/tiles/block_plan.hpp"

namespace topolife::detail {

/// What a tile needs to know if its block passes an edge of the lattice. Such a tile may itself lie partly outside.
struct tile_edge {
  /// A place in the block that is past the edge shows the cell that it is glued to.
  struct copy {
    std::uint32_t block_row;
    std::uint8_t block_x;
    std::uint8_t x;
    std::uint32_t row;
    std::uint32_t tile;
  };

  /// The tiles that a leap may read, itself included. They are also those that may read it.
  budgeted_vector<std::uint32_t> around{"the tiles"};
  /// For the places that one step reads.
  budgeted_vector<copy> copies{"the tiles"};
  /// The cells of each of the tile's rows that are in the lattice.
  budgeted_vector<word> inside{"the tiles"};
};

bool is_near_edge(const lattice& grid, const block_plan& plan, const any_point& corner);

/// For leaps of up to `steps`. `number_of` gives the tile that has a key, and makes it if need be.
tile_edge survey_edge(const lattice& grid, const block_plan& plan, const tile_set& tiles, std::size_t tile,
                      std::int64_t steps, const std::function<std::size_t(const any_point&)>& number_of);

}  // namespace topolife::detail
