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
    reach_readers(topology, cell);
    if (topology.weighted_readers) find_neighbours_around(topology, cell);
  }

  /// Enough for `readers` alone. If the topology gives them with their weights, no neighbours are asked for.
  void reach_readers(const topology_data& topology, number cell) {
    if (!knows_readers(cell)) find_readers(topology, cell);
  }
  bool knows_readers(number cell) const { return readers_[cell].first != unknown; }

  /// The cell must have been surrounded, or read one that has.
  std::span<const number> neighbours(number cell) const { return list(neighbours_[cell]); }

  /// One for each of those; none if the topology has no weights.
  std::span<const double> weights(number cell) const { return weights_in(neighbours_[cell]); }

  /// The cell must have been surrounded, or its readers reached. One that reads it by two links is listed twice.
  std::span<const number> readers(number cell) const { return list(readers_[cell]); }

  /// One for each of those; or none, where they are all 1.
  std::span<const double> weights_of_readers(number cell) const {
    return is_read_evenly_[cell] != 0 ? std::span<const double>() : weights_in(readers_[cell]);
  }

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
  std::span<const double> weights_in(extent part) const {
    return weights_.empty() ? std::span<const double>() : std::span(weights_).subspan(part.first, part.count);
  }
  extent append(std::span<const number> cells, std::span<const double> weights);
  void make_records();
  void number_related(std::vector<number>& numbers);
  void find_neighbours(const topology_data& topology, number cell);
  void find_neighbours_around(const topology_data& topology, number cell);
  void find_readers(const topology_data& topology, number cell);
  std::size_t add_links_from(number reader, number cell);

  cell_index cells_{purpose};
  budgeted_vector<extent> neighbours_{purpose};
  budgeted_vector<extent> readers_{purpose};
  budgeted_vector<number> times_listed_{purpose};  // By the cells whose neighbours are known.
  budgeted_vector<std::uint8_t> is_read_evenly_{purpose};
  budgeted_vector<number> links_{purpose};
  budgeted_vector<double> weights_{purpose};  // One for each link, if the topology has weights.

  std::vector<any_cell> related_;
  std::vector<double> related_weights_;
  std::vector<number> numbered_;
  std::vector<number> candidates_;
  std::vector<number> found_;
  std::vector<double> found_weights_;
};

}  // namespace topolife::detail
