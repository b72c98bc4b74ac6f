#pragma once

#include <topolife/memory.hpp>

#include "bits/plane.hpp"

#include <algorithm>
#include <cstdint>
#include <span>

namespace topolife::detail {

/// Some tiles, and the layers to step in the block of each.
struct tile_batch {
  std::span<const std::uint32_t> tiles;
  std::span<const word_range> layers;

  tile_batch part(std::size_t first, std::size_t at_most) const {
    const std::size_t count = std::min(at_most, tiles.size() - first);
    return {tiles.subspan(first, count), layers.subspan(first, count)};
  }
};

/// A list that has each tile once, with layers that cover all those asked for.
class tile_list {
 public:
  void clear() {
    tiles_.clear();
    layers_.clear();
  }

  /// So that `add` cannot throw for any of so many tiles.
  void reserve(std::size_t tiles) {
    if (tiles <= places_.size() && tiles <= layers_.capacity()) return;
    places_.resize(std::max(places_.size(), 2 * tiles));
    tiles_.reserve(2 * tiles);
    layers_.reserve(2 * tiles);
  }

  void add(std::size_t tile, word_range layers) {
    if (tile >= places_.size()) places_.resize((2 * tile) + 1);
    if (const std::size_t place = places_[tile]; place < tiles_.size() && tiles_[place] == tile) {
      layers_[place] = {std::min(layers_[place].first, layers.first), std::max(layers_[place].end, layers.end)};
      return;
    }
    places_[tile] = static_cast<std::uint32_t>(tiles_.size());
    layers_.push_back(layers);
    tiles_.push_back(static_cast<std::uint32_t>(tile));
  }

  std::span<const std::uint32_t> tiles() const { return tiles_; }
  tile_batch all() const { return {tiles_, layers_}; }

 private:
  budgeted_vector<std::uint32_t> tiles_{"the tiles"};
  budgeted_vector<word_range> layers_{"the tiles"};
  budgeted_vector<std::uint32_t> places_{"the tiles"};  // Where each tile last was in the list.
};

}  // namespace topolife::detail
