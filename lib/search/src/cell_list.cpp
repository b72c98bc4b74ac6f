#include "cell_list.hpp"

#include "topology/geometry.hpp"

#include <algorithm>

namespace topolife::detail {

void sort_list(cell_list& cells) {
  const auto is_earlier = [](const placed_state& left, const placed_state& right) { return is_before(left, right); };
  if (std::ranges::is_sorted(cells, is_earlier)) return;
  const auto is_near_in_plane = [](const placed_state& one) {
    const std::span<const coordinate> place = one.cell.coordinates();
    return place.size() == 2 && std::abs(place[0]) < 1 << 26 && std::abs(place[1]) < 1 << 26;
  };
  if (!std::ranges::all_of(cells, is_near_in_plane)) {
    std::ranges::sort(cells, is_earlier);
    return;
  }

  // Each then fits one number, and those are sorted several times as quickly.
  std::vector<std::int64_t> keys;
  keys.reserve(cells.size());
  for (const auto& [cell, state] : cells)
    keys.push_back((((cell.coordinates()[1] << 28) + cell.coordinates()[0] + (1 << 27)) << 8) + state);
  std::ranges::sort(keys);
  cells.clear();
  for (const std::int64_t key : keys)
    cells.emplace_back(point{(key >> 8 & ((1 << 28) - 1)) - (1 << 27), key >> 36}, static_cast<any_state>(key));
}

cell_list live_list(const any_world& w) {
  cell_list cells;
  for_each_live(access::data(w), [&cells](const any_cell& cell, any_state state) { cells.push_back({cell, state}); });
  if (!w.topology().lattice()) sort_list(cells);
  return cells;
}

cell_list mapped_list(cell_list cells, const std::function<any_point(const any_point&)>& map) {
  for (placed_state& one : cells) one.cell = map(any_point(one.cell.coordinates()));
  sort_list(cells);
  return cells;
}

cell_list shifted_list(cell_list cells, const any_point& by) {
  if (by.size() == 0) return cells;
  for (placed_state& one : cells) cell_access::shift(one.cell, by);
  return cells;
}

cell_list footprint_of(std::span<const cell_list> lists) {
  cell_list all;
  all.reserve(lists.front().size() * std::min<std::size_t>(lists.size(), 3));
  for (std::size_t distinct = 0; const cell_list& cells : lists) {
    for (const placed_state& one : cells) all.emplace_back(one.cell, any_state{1});
    if (all.size() < (2 * distinct) + 1024 && &cells != &lists.back()) continue;
    sort_list(all);
    all.erase(std::ranges::unique(all).begin(), all.end());
    distinct = all.size();
  }
  all.shrink_to_fit();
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
