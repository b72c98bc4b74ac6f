#include "cell_list.hpp"

#include "topology/geometry.hpp"

#include <algorithm>

namespace topolife::detail {

std::size_t hash_of_list(const cell_list& cells) {
  std::size_t hash = 0;
  for (const auto& [cell, state] : cells) hash += mix(cell_access::hash(cell) + (state * golden_ratio * golden_ratio));
  return hash;
}

cell_list live_list(const any_world& w) {
  cell_list cells;
  for_each_live(access::data(w), [&cells](const any_cell& cell, any_state state) { cells.push_back({cell, state}); });
  if (!w.topology().lattice()) std::ranges::sort(cells, is_before);
  return cells;
}

std::vector<const any_cell*> pointers_to(const cell_list& cells) {
  std::vector<const any_cell*> pointers(cells.size());
  std::ranges::transform(cells, pointers.begin(), [](const placed_state& one) { return &one.cell; });
  return pointers;
}

cell_list mapped_list(cell_list cells, const std::function<any_point(const any_point&)>& map) {
  for (placed_state& one : cells) one.cell = map(any_point(one.cell.coordinates()));
  std::ranges::sort(cells, is_before);
  return cells;
}

cell_list shifted_list(cell_list cells, const any_point& by) {
  if (by.size() == 0) return cells;
  for (placed_state& one : cells) cell_access::shift(one.cell, by);
  return cells;
}

cell_list footprint_of(std::span<const cell_list> lists) {
  cell_index met("the cells that a pattern reaches");
  cell_list all;
  for (const cell_list& cells : lists) {
    for (const placed_state& one : cells) {
      if (met.insert(one.cell) == all.size()) all.push_back({one.cell, 1});
    }
  }
  std::ranges::sort(all, is_before);
  return all;
}

any_region box_of_list(const cell_list& cells) {
  std::optional<any_region> box;
  for (const placed_state& one : cells) include(box, any_point(one.cell.coordinates()));
  return box.value();
}

std::optional<any_point> shift_from(const cell_list& earlier, const cell_list& later) {
  if (earlier.size() != later.size() || earlier.empty() || earlier.front().cell.coordinates().empty())
    return std::nullopt;
  const any_point shift = any_point(later.front().cell.coordinates()) - any_point(earlier.front().cell.coordinates());
  return shifted_list(earlier, shift) == later ? std::optional(shift) : std::nullopt;
}

}  // namespace topolife::detail
