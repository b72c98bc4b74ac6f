#pragma once

#include <topolife/detail/topology_data.hpp>

#include "bits/plane.hpp"

#include <array>

namespace topolife::detail {

/// The explored part of a topology of points, in *blocks* of 64 cells: a row, an 8 x 8 square or a 4 x 4 x 4 cube. A
/// set of a block's cells is one word. For each offset that any link has, a block keeps the set of its cells which have
/// that link, so holes and patterns that repeat cost nothing. Only cells that activity reaches are asked about, each
/// once.
///
/// It throws `terrain::unsuitable` at a link that is long, repeated or one-way, or that makes too many offsets.
class explored_blocks {
 public:
  using number = hash_index::number;

  static constexpr std::size_t most_dimensions = 3;
  static constexpr std::size_t most_directions = 32;
  /// A block and those that touch it. Each has a *side*, and opposite sides add up to one less than `sides()`.
  static constexpr std::size_t most_sides = 27;
  /// Stands for every block that is not yet explored. It has no cells.
  static constexpr number nowhere = 0;

  /// The cells whose neighbours in some direction all lie in the block at one side, and how to line the two up.
  struct piece {
    word cells = 0;
    std::size_t side = 0;
    int up = 0;
    int down = 0;

    word from_neighbours(word theirs) const { return (theirs << up >> down) & cells; }
    word to_neighbours(word ours) const { return (ours & cells) << down >> up; }
  };

  struct block {
    std::array<number, most_sides> around{};
    word asked = 0;
    word surrounded = 0;
    std::array<coordinate, most_dimensions> place{};  // In blocks.
  };

  explicit explored_blocks(std::size_t dimensions);

  std::size_t size() const { return blocks_.size(); }
  std::size_t sides() const { return sides_; }
  std::size_t highest_degree() const { return highest_degree_; }
  const block& operator[](number which) const { return blocks_[which]; }

  /// Directions come in opposite pairs, whose numbers differ in the lowest bit.
  std::span<const std::vector<piece>> directions() const { return directions_; }
  /// For each direction, the block's cells that have a link that way.
  const std::array<word, most_directions>& links(number which) const { return links_[which]; }
  /// The cells of any block that the block at this side might read.
  word read_from(std::size_t side) const { return read_from_[side]; }

  /// The cell's block, which may be new, and its bit.
  std::pair<number, word> locate(const any_cell& cell);
  any_point cell_at(number which, int bit) const;

  /// Finds the links of these cells, and of the cells that read them.
  void surround(const topology_data& topology, number which, word cells);

  void forget_links() { links_.release(); }

 private:
  using position = std::array<coordinate, most_dimensions>;

  static constexpr const char* purpose = "the explored part of the topology";
  static constexpr std::int8_t no_direction = -1;

  coordinate width() const { return coordinate{1} << bits_an_axis_; }
  coordinate within_block(int bit, std::size_t axis) const;
  position beside(position place, std::size_t side) const;
  std::optional<number> find_block(const position& place) const;
  number block_at(const position& place);
  std::size_t direction_between(const any_point& cell, const any_cell& neighbour);
  void add_direction(const position& offset);
  std::size_t entry_for(const position& offset) const;
  void ask(const topology_data& topology, number which, word cells);
  void check_readers(const topology_data& topology, number which, word cells);

  std::size_t dimensions_;
  std::size_t bits_an_axis_;
  std::size_t sides_ = 1;
  std::size_t highest_degree_ = 0;

  budgeted_vector<block> blocks_{purpose, 1};
  budgeted_vector<std::array<word, most_directions>> links_{purpose, 1};
  hash_index by_place_{purpose};  // Record n is block n + 1.

  std::vector<std::vector<piece>> directions_;
  std::vector<std::int8_t> direction_of_offset_;
  std::array<word, most_sides> read_from_{};
  std::vector<any_cell> related_;
  std::vector<double> weights_;
};

}  // namespace topolife::detail
