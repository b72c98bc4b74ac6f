#pragma once

#include <topolife/detail/hash_index.hpp>
#include <topolife/point.hpp>

#include "bits/plane.hpp"
#include "topology/geometry.hpp"

#include <optional>
#include <span>

namespace topolife::detail {

/// The cells along x in a tile. A row is the low bits of one word, which leaves room in it for a border on each side.
inline constexpr coordinate tile_width = 48;

inline constexpr word tile_row_cells = (word{1} << tile_width) - 1;

/// How many cells a tile has along each axis. All are even or 1, and tiles start at multiples of them.
any_point tile_sides(std::size_t dimensions);

/// Tiles of a lattice, found by their *keys*: their places in the grid of tiles. A state is held exclusive-ored with
/// the background, so a tile that is missing is the same as one that is all zero.
class tile_set {
 public:
  using key_view = std::span<const coordinate>;

  tile_set(std::size_t dimensions, std::size_t depth);

  const any_point& sides() const { return sides_; }
  std::size_t rows() const { return rows_; }
  std::size_t depth() const { return depth_; }
  std::size_t tile_words() const { return tile_words_; }
  std::size_t size() const { return size_; }

  key_view key(std::size_t tile) const { return {keys_.data() + (tile * sides_.size()), sides_.size()}; }
  any_point corner(std::size_t tile) const;
  any_region box(std::size_t tile) const { return box_at(corner(tile), sides_); }

  /// A tile's planes, one after another.
  std::span<word> words(std::size_t tile) { return {words_.data() + ((tile + 1) * tile_words_), tile_words_}; }
  std::span<const word> words(std::size_t tile) const {
    return {words_.data() + ((tile + 1) * tile_words_), tile_words_};
  }

  /// A blank tile lies just before the first, so that one that is missing can be read with no test.
  static constexpr std::uint32_t absent = -1U;
  const word* words_or_blank(std::uint32_t tile) const { return words_.data() + ((tile + 1) * tile_words_); }

  /// Adds where each of a tile's planes starts to the end of a list.
  void list_planes(std::size_t tile, std::vector<const word*>& starts) const {
    for (std::size_t k = 0; k < depth_; ++k) starts.push_back(&words(tile)[k * rows_]);
  }

  bool is_blank(std::size_t tile) const;

  /// The cells of one row that are set in any plane.
  word occupied(std::size_t tile, std::size_t row) const;
  any_state state(std::size_t tile, std::size_t row, coordinate x) const;

  /// How many cells are set, in all the tiles or in one.
  std::int64_t population() const;
  std::int64_t population(std::size_t tile) const;

  /// The box around a tile's cells that are set.
  std::optional<any_region> bounds(std::size_t tile) const;
  /// The same with no copying, for a tile that has some.
  void find_bounds(std::size_t tile, any_region& box) const;

  /// Where a cell is kept.
  struct address {
    any_point key;
    std::size_t row;
    coordinate x;
  };
  address address_of(std::span<const coordinate> cell) const;

  std::optional<std::size_t> find(key_view wanted) const;
  std::size_t find_or_add(key_view wanted);

  /// The same tiles with another number of planes.
  tile_set with_depth(std::size_t depth) const;

  /// Drops the tiles that are all zero, in place. The others may be renumbered.
  void prune();

 private:
  static constexpr const char* purpose = "the tiles";

  static hash_index::short_hash hash_of(key_view key) { return hash_index::shorten(cell_hash(key)); }

  any_point sides_;
  std::size_t rows_ = 1;
  std::size_t depth_;
  std::size_t tile_words_;
  std::size_t size_ = 0;
  budgeted_vector<coordinate> keys_{purpose};
  budgeted_vector<word> words_{purpose};
  hash_index index_{purpose};
};

}  // namespace topolife::detail
