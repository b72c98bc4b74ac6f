#include "stores/values/value_store.hpp"

#include <cstring>

namespace topolife::detail {

void value_store::read_any(std::span<const any_cell> cells, any_state* states) const {
  const auto is_present = [this](const any_cell& cell) { return topology()->contains(cell); };
  if (std::ranges::all_of(cells, is_present)) return read(cells, states);
  budgeted_vector<any_cell> present("the list of cells");
  std::ranges::copy_if(cells, std::back_inserter(present), is_present);
  value_buffer found(type(), present.size());
  read(present, found[0]);
  any_value(type()).fill(states, cells.size());
  for (std::size_t place = 0, next = 0; next < present.size(); ++place) {
    if (cells[place] == present[next]) std::memcpy(states + (place * type().size), found[next++], type().size);
  }
}

bool value_store::has_same_values(const value_store& other) const {
  if (population() != other.population() || usual_ != other.usual_) return false;
  value_buffer theirs(type(), 1);
  bool is_same = true;
  for_each_value([&](const any_cell& cell, const any_state* state) {
    is_same = is_same && other.topology()->contains(cell);
    if (!is_same) return;
    other.read({&cell, 1}, theirs[0]);
    is_same = type().are_alike(state, theirs[0], 1);
  });
  return is_same;
}

std::vector<any_state> value_store::at_each(std::span<const any_cell> cells) const {
  value_buffer found(type(), cells.size());
  read(cells, found[0]);
  std::vector<any_state> marks(cells.size());
  for (std::size_t place = 0; place < cells.size(); ++place)
    marks[place] = type().are_alike(found[place], type().empty, 1) ? 0 : 1;
  return marks;
}

std::int64_t value_store::population() const {
  std::size_t live = 0;
  for_each_stretch([&](const any_state* states, std::size_t count) {
    live += count - type().count_alike(states, count, 1, usual_.data());
  });
  return static_cast<std::int64_t>(live);
}

void value_store::for_each(const cell_visitor& visit) const {
  for_each_value([&](const any_cell& cell, const any_state* state) {
    visit(cell, type().are_alike(state, type().empty, 1) ? 0 : 1);
  });
}

store_ptr value_store::with(std::span<const placed_state> /*changes*/) const {
  throw error("a world whose states are not bytes cannot be given bytes");
}

}  // namespace topolife::detail
