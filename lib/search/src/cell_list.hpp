#pragma once

#include <topolife/evolve.hpp>

#include <vector>

namespace topolife::detail {

/// Live cells, in the order of `is_before`.
using cell_list = std::vector<placed_state>;

inline bool is_before(const placed_state& left, const placed_state& right) {
  const std::span<const coordinate> one = left.cell.coordinates();
  const std::span<const coordinate> other = right.cell.coordinates();
  if (one.empty() || one.size() != other.size())
    return left.cell == right.cell ? left.state < right.state : cell_access::less(left.cell, right.cell);
  for (std::size_t axis = one.size(); axis-- > 0;) {
    if (one[axis] != other[axis]) return one[axis] < other[axis];
  }
  return left.state < right.state;
}

void sort_list(cell_list& cells);

cell_list live_list(const any_world& w);

/// Each cell goes to `map` of its point.
cell_list mapped_list(cell_list cells, const std::function<any_point(const any_point&)>& map);
cell_list shifted_list(cell_list cells, const any_point& by);

/// All the cells of several lists, each once and in state 1.
cell_list footprint_of(std::span<const cell_list> lists);

/// Of a list that is not empty.
any_region box_of_list(const cell_list& cells);

/// The move that takes one list of points to the other, if there is one.
std::optional<any_point> shift_from(const cell_list& earlier, const cell_list& later);

}  // namespace topolife::detail
