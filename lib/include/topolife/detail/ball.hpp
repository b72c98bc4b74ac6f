#pragma once

#include <topolife/detail/cell_index.hpp>
#include <topolife/detail/numbering.hpp>

#include <limits>

namespace topolife::detail {

/// Breadth-first search, where `met` is both the queue and the result. Calls `explore` on each place in it from `first`
/// on, which appends whatever is linked to that one and is new. Gives where each distance from the start ends in `met`,
/// as far as `radius`.
template <class List, std::invocable<std::size_t> Explore>
  requires requires(const List& list) { list.size(); }
std::vector<std::size_t> walk_outward(const List& met, std::size_t first, const Explore& explore,
                                      std::int64_t radius = std::numeric_limits<std::int64_t>::max()) {
  std::vector<std::size_t> ends{met.size()};
  for (std::size_t explored = first; explored < met.size() && radius-- > 0; ends.push_back(met.size())) {
    while (explored < ends.back()) explore(explored++);
  }
  return ends;
}

struct ball_limits {
  std::int64_t radius = std::numeric_limits<std::int64_t>::max();
  std::size_t most_cells = std::numeric_limits<std::size_t>::max();
};

/// The cells of `centre` and those that links lead to from there, each once and nearest first.
cell_index ball_around(const cell_relation& links, std::span<const any_cell> centre, const ball_limits& limits);

}  // namespace topolife::detail
