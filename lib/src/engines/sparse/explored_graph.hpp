#pragma once

#include <topolife/detail/topology_data.hpp>

#include <limits>

namespace topolife::detail {

/// The part of an endless topology that activity has reached, as a numbered graph. The function is asked for a cell's
/// neighbours once. If anything here throws, only the cells' numbers are of any further use.
class explored_graph {
 public:
  using number = cell_index::number;

  number number_of(const any_cell& cell);
  const any_cell& operator[](number cell) const { return cells_[cell]; }
  std::size_t size() const { return cells_.size(); }

  /// Finds the cells that read this one, and the neighbours of it and of them.
  void surround(const topology_data& topology, number cell) {
    if (readers_[cell].first == unknown) find_readers(topology, cell);
  }

  /// The cell must have been surrounded, or read one that has.
  std::span<const number> neighbours(number cell) const { return list(neighbours_[cell]); }

  /// The cell must have been surrounded. One that reads it twice is listed twice.
  std::span<const number> readers(number cell) const { return list(readers_[cell]); }

  /// Frees all but the cells' numbers.
  void forget_links();

 private:
  static constexpr const char* purpose = "the explored part of the topology";
  static constexpr std::uint32_t unknown = std::numeric_limits<std::uint32_t>::max();

  /// Part of `links_`.
  struct extent {
    std::uint32_t first = unknown;
    std::uint32_t count = 0;
  };

  std::span<const number> list(extent part) const { return {links_.data() + part.first, part.count}; }
  extent append(std::span<const number> cells);
  void number_all(const cell_relation& relation, number cell, std::vector<number>& numbers);
  void find_neighbours(const topology_data& topology, number cell);
  void find_readers(const topology_data& topology, number cell);

  cell_index cells_{purpose};
  budgeted_vector<extent> neighbours_{purpose};
  budgeted_vector<extent> readers_{purpose};
  budgeted_vector<number> times_listed_{purpose};  // By the cells whose neighbours are known.
  budgeted_vector<number> links_{purpose};

  std::vector<any_cell> related_;
  std::vector<number> numbered_;
  std::vector<number> candidates_;
  std::vector<number> found_;
};

}  // namespace topolife::detail
