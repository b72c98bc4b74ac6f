#pragma once

#include <topolife/detail/world_data.hpp>
#include <topolife/lattice.hpp>

#include "engines/tiles/block_plan.hpp"

#include <memory>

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

/// A world's tiles, each with the numbers of those around it, so that a block is filled without a search.
class linked_tiles {
 public:
  /// They are not linked until `prune`. No leap will be longer than `longest_leap`.
  linked_tiles(const lattice& grid, tile_set tiles, std::int64_t longest_leap);

  tile_set& cells() { return tiles_; }
  const block_plan& plan() const { return plan_; }

  /// Forgets the tiles that have emptied, and numbers the rest afresh.
  void prune();

  /// The tile in each direction, or `tile_set::absent`.
  const std::uint32_t* links_of(std::size_t tile) const { return &links_[tile * plan_.direction_count]; }

  /// The tile in a direction from one that is not near an edge. It is made if need be.
  std::uint32_t neighbour(std::size_t tile, std::size_t direction) {
    const std::uint32_t known = links_of(tile)[direction];
    return known != tile_set::absent ? known : make_neighbour(tile, direction);
  }

  bool has_edges() const { return has_edges_; }
  bool is_near_edge(std::size_t tile) const { return has_edges_ && edges_[tile].is_near; }

  /// For a tile that is near one. The first call makes the tiles around it.
  const tile_edge& edge_of(std::size_t tile);

  /// For a tile near an edge, once `edge_of` has been called: gives one plane of its block the cells past the edge that
  /// one step reads. The block starts with the first of `slats`.
  void fill_past_edge(std::size_t tile, std::size_t plane, slat_set slats, word* block) const;

  /// For the same: empties the places in it that are not in the lattice.
  void clear_outside(std::size_t tile);

  /// Adds `offset` to each of the cells, where the tiles must be empty.
  void add(std::span<const placed_state> cells, const any_point& offset);

 private:
  static constexpr const char* purpose = "the tiles";

  struct edge_record {
    bool is_near;
    std::unique_ptr<const tile_edge> surveyed{};
  };

  std::size_t find_or_add(const any_point& key);
  std::uint32_t make_neighbour(std::size_t tile, std::size_t direction);
  void link(std::size_t tile);
  tile_edge survey_edge(std::size_t tile);

  const lattice& grid_;
  tile_set tiles_;
  const block_plan& plan_;
  std::int64_t longest_leap_;
  bool has_edges_;
  budgeted_vector<std::uint32_t> links_{purpose};
  budgeted_vector<edge_record> edges_{purpose};
};

}  // namespace topolife::detail
