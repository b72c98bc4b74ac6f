// What any store can do through its few essential operations. Stores override these where they know a faster way.
#include "stores/store.hpp"

#include "base/message.hpp"
#include "topology/geometry.hpp"

namespace topolife::detail {

void sample_row(const predicate& state, any_point start, std::span<any_state> row) {
  if (state.along_row) return state.along_row(start, row);
  for (any_state& one : row) {
    one = state.at(start);
    ++start[0];
  }
}

std::vector<any_state> store::at_each(std::span<const any_cell> cells) const {
  std::vector<any_state> states;
  states.reserve(cells.size());
  for (const any_cell& cell : cells) states.push_back(at(cell));
  return states;
}

std::vector<any_state> store::within(const any_region& window) const {
  require_memory(volume(window) * sizeof(any_cell), "the window");
  budgeted_vector<any_cell> cells("the window");
  cells.reserve(static_cast<std::size_t>(volume(window)));
  for_each_point(window, [&cells](const any_point& p) { cells.emplace_back(p); });
  return states_at({topology_, shared_from_this()}, cells);
}

std::optional<any_region> store::bounds() const {
  std::optional<any_region> box;
  for_each([&box](const any_cell& cell, any_state /*state*/) {
    if (cell.coordinates().empty()) fail("bounds need cells that are points, and ", cell, " is not one");
    include(box, cell.get<any_point>());
  });
  return box;
}

void store::count_into(block_counts& counts) const {
  if (is_listable())
    return for_each([&counts](const any_cell& cell, any_state /*state*/) { counts.add(cell.coordinates()); });
  const any_region& window = counts.window();
  const std::vector<any_state> states = states_in({topology_, shared_from_this()}, window);
  for_each_row(window, [&](const any_point& start) {
    counts.add_row(
        start, std::span(states).subspan(index_in(window, start), static_cast<std::size_t>(length_along(window, 0))));
  });
}

bool store::equals(const store& other) const {
  if (background() != other.background() || population() != other.population()) return false;
  bool same = true;
  for_each([&](const any_cell& cell, any_state state) {
    same = same && other.topology()->contains(cell) && other.at(cell) == state;
  });
  return same;
}

}  // namespace topolife::detail
