#include "engines/sparse/explored_graph.hpp"

#include "base/text/message.hpp"
#include "engines/readers.hpp"

#include <algorithm>

namespace topolife::detail {

explored_graph::number explored_graph::number_of(const any_cell& cell) {
  const number found = cells_.insert(cell);
  make_records();
  return found;
}

void explored_graph::make_records() {
  while (neighbours_.size() < size()) {
    neighbours_.emplace_back();
    readers_.emplace_back();
    times_listed_.push_back(0);
    is_read_evenly_.push_back(0);
  }
}

void explored_graph::forget_links() {
  neighbours_.release();
  readers_.release();
  times_listed_.release();
  is_read_evenly_.release();
  links_.release();
  weights_.release();
}

explored_graph::extent explored_graph::append(std::span<const number> cells, std::span<const double> weights) {
  if (links_.size() + cells.size() >= unknown) fail<limit_error>(purpose, " passes the limit of 2^32 links");
  const extent part{static_cast<std::uint32_t>(links_.size()), static_cast<std::uint32_t>(cells.size())};
  links_.insert(links_.end(), cells.begin(), cells.end());
  weights_.insert(weights_.end(), weights.begin(), weights.end());
  return part;
}

void explored_graph::number_related(std::vector<number>& numbers) {
  cells_.insert_each(related_, numbers);
  make_records();
}

void explored_graph::find_neighbours(const topology_data& topology, number cell) {
  if (neighbours_[cell].first != unknown) return;
  topology.links_of(cells_[cell], related_, related_weights_);
  number_related(numbered_);
  neighbours_[cell] = append(numbered_, related_weights_);
  for (const number other : numbered_) {
    ++times_listed_[other];
    // Every reader of that cell was thought to be known, and this was not among them.
    if (readers_[other].first != unknown) require_mutual(topology, cells_[cell], {&cells_[other], 1});
  }
}

void explored_graph::find_neighbours_around(const topology_data& topology, number cell) {
  find_neighbours(topology, cell);
  // The list of links moves as it grows.
  for (std::size_t place = 0; place < readers_[cell].count; ++place) find_neighbours(topology, readers(cell)[place]);
}

/// Adds to what has been found, and says how many links that was.
std::size_t explored_graph::add_links_from(number reader, number cell) {
  const std::span<const number> read = neighbours(reader);
  const auto times = static_cast<std::size_t>(std::ranges::count(read, cell));
  found_.insert(found_.end(), times, reader);
  for (auto link = read.begin(); !weights_.empty() && found_weights_.size() < found_.size(); ++link) {
    link = std::find(link, read.end(), cell);
    found_weights_.push_back(weights(reader)[static_cast<std::size_t>(link - read.begin())]);
  }
  return times;
}

void explored_graph::find_readers(const topology_data& topology, number cell) {
  if (topology.weighted_readers) {
    topology.weighted_readers(cells_[cell], related_, related_weights_);
    number_related(found_);
    readers_[cell] = append(found_, related_weights_);
    return;
  }
  find_neighbours(topology, cell);
  if (topology.readers) {
    topology.readers(cells_[cell], related_);
    number_related(candidates_);
  } else {
    candidates_.assign(neighbours(cell).begin(), neighbours(cell).end());
  }
  std::ranges::sort(candidates_);
  candidates_.erase(std::ranges::unique(candidates_).begin(), candidates_.end());

  // Links may be mutual and yet repeated more often one way than the other, so each reader's own list is what counts.
  found_.clear();
  found_weights_.clear();
  for (const number reader : candidates_) {
    find_neighbours(topology, reader);
    if (add_links_from(reader, cell) == 0) require_mutual(topology, cells_[cell], {&cells_[reader], 1});
  }
  for (number other = 0; !topology.readers && times_listed_[cell] != found_.size() && other < size(); ++other) {
    if (neighbours_[other].first != unknown && std::ranges::count(neighbours(other), cell) > 0) {
      require_mutual(topology, cells_[other], {&cells_[cell], 1});
    }
  }
  const bool is_even = std::ranges::all_of(found_weights_, [](double weight) { return weight == 1; });
  is_read_evenly_[cell] = is_even ? 1 : 0;
  const bool is_same_list =
      !topology.readers && is_even && found_ == candidates_ && found_.size() == neighbours_[cell].count;
  readers_[cell] = is_same_list ? neighbours_[cell] : append(found_, found_weights_);
}

}  // namespace topolife::detail
