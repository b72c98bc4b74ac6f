#pragma once

#include <topolife/memory.hpp>

#include "engines/tiles/block_plan.hpp"

#include <cstdint>
#include <span>

namespace topolife::detail {

/// A list that has each tile once, with all the slats that it was added with.
class tile_list {
 public:
  void clear() {
    for (const std::uint32_t tile : tiles_) slats_[tile] = 0;
    tiles_.clear();
  }

  /// There must be some slats.
  void add(std::uint32_t tile, slat_set slats) {
    if (tile >= slats_.size()) slats_.resize((2 * std::size_t{tile}) + 1);
    if (slats_[tile] == 0) tiles_.push_back(tile);
    slats_[tile] |= slats;
  }

  /// Takes out the tiles that pass a test, which is asked once of each.
  void remove_if(const std::predicate<std::uint32_t> auto& test) {
    for (const std::uint32_t tile : tiles_) {
      if (test(tile)) slats_[tile] = 0;
    }
    std::erase_if(tiles_, [this](std::uint32_t tile) { return slats_[tile] == 0; });
  }

  /// If it has a good share of all the tiles, they are put in order, so that memory is read in order.
  void tidy() {
    constexpr std::size_t fewest = 256;
    if (tiles_.size() < std::max(fewest, slats_.size() / 32)) return;
    tiles_.clear();
    for (std::uint32_t tile = 0; tile < slats_.size(); ++tile) {
      if (slats_[tile] != 0) tiles_.push_back(tile);
    }
  }

  std::span<const std::uint32_t> tiles() const { return tiles_; }
  slat_set slats_of(std::uint32_t tile) const { return slats_[tile]; }

 private:
  budgeted_vector<std::uint32_t> tiles_{"the tiles"};
  budgeted_vector<slat_set> slats_{"the tiles"};
};

}  // namespace topolife::detail
