#pragma once

#include <topolife/memory.hpp>

#include "engines/tiles/block_plan.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <utility>

namespace topolife::detail {

/// A list that has each tile once, with all the slats that it was added with.
class tile_list {
 public:
  void clear() {
    for (const std::uint32_t tile : tiles()) slats_[tile + 1] = 0;
    size_ = 0;
  }

  /// Before any of so many tiles is added.
  void make_room(std::size_t tiles) {
    if (tiles < slats_.size()) return;
    tiles_.resize(2 * (tiles + 1));
    slats_.resize(2 * (tiles + 1));
  }

  void add(std::uint32_t tile, slat_set slats) { add(std::array{tile}, std::array{slats}); }

  /// A tile with no slats is passed over, and may be `tile_set::absent`; the others must differ. Which those are cannot
  /// be foreseen, so this has no branch, and it reads all that it needs before it writes.
  template <std::size_t Count>
  void add(const std::array<std::uint32_t, Count>& tiles, const std::array<slat_set, Count>& slats) {
    slat_set* const known = slats_.data();
    std::uint32_t* const listed = tiles_.data();
    std::size_t size = size_;
    std::array<bool, Count> is_new{};
    for (std::size_t k = 0; k < Count; ++k) is_new[k] = (known[tiles[k] + 1] == 0) & (slats[k] != 0);
    for (std::size_t k = 0; k < Count; ++k) known[tiles[k] + 1] |= slats[k];
    for (std::size_t k = 0; k < Count; size += is_new[k++]) listed[size] = tiles[k];
    size_ = size;
  }

  /// Takes out the tiles that pass a test, which is asked once of each.
  void remove_if(const std::predicate<std::uint32_t> auto& test) {
    for (const std::uint32_t tile : std::span(tiles_).first(std::exchange(size_, 0))) {
      const slat_set slats = std::exchange(slats_[tile + 1], 0);
      if (!test(tile)) add(tile, slats);
    }
  }

  std::span<const std::uint32_t> tiles() const { return {tiles_.data(), size_}; }
  slat_set slats_of(std::uint32_t tile) const { return slats_[tile + 1]; }

 private:
  budgeted_vector<std::uint32_t> tiles_{"the tiles"};
  std::size_t size_ = 0;
  budgeted_vector<slat_set> slats_{"the tiles"};  // The first is for a tile that is absent.
};

}  // namespace topolife::detail
