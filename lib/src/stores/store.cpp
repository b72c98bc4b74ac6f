// What any store can do through its few essential operations. Stores override these where they know a faster way.
#include "stores/store.hpp"

#include "base/text/message.hpp"
#include "base/threads/interruption.hpp"
#include "topology/geometry.hpp"

namespace topolife::detail {

std::vector<any_state> sample_cells(const predicate& state, std::span<const any_cell> cells) {
  if (state.at_each) return state.at_each(cells);
  std::vector<any_state> states(cells.size());
  std::ranges::transform(cells, states.begin(), std::cref(state.at));
  return states;
}

budgeted_vector<any_cell> cells_of(const any_region& box) {
  require_memory(volume(box) * sizeof(any_cell), "the window");
  budgeted_vector<any_cell> cells("the window");
  cells.reserve(static_cast<std::size_t>(volume(box)));
  for_each_point(box, [&cells](const any_point& p) { cells.emplace_back(p); });
  return cells;
}

void sample_row(const predicate& state, any_point start, std::span<any_state> row) {
  heed_interruption(row.size());
  if (state.along_row) return state.along_row(start, row);
  for (any_state& one : row) {
    one = state.at(start);
    ++start[0];
  }
}

predicate confined(predicate state, const any_region& box) {
  const auto inner = std::make_shared<const predicate>(std::move(state));
  const auto at = [=](const any_cell& cell) {
    return is_inside(box, cell.coordinates()) ? inner->at(cell) : any_state{0};
  };
  const auto along_row = [=](const any_point& start, std::span<any_state> row) {
    any_region whole{start, start};
    whole.max[0] += std::ssize(row) - 1;
    const any_region part = overlap(whole, box);
    const auto length = static_cast<std::size_t>(volume(part));
    if (length < row.size()) std::ranges::fill(row, 0);
    if (length > 0) sample_row(*inner, part.min, row.subspan(index_in(whole, part.min), length));
  };
  return {at, along_row};
}

std::vector<any_state> store::at_each(std::span<const any_cell> cells) const {
  std::vector<any_state> states;
  states.reserve(cells.size());
  for (const any_cell& cell : cells) states.push_back(at(cell));
  return states;
}

std::vector<any_state> store::at_any(std::span<const any_cell> cells) const {
  const auto is_present = [this](const any_cell& cell) { return topology_->contains(cell); };
  if (std::ranges::all_of(cells, is_present)) return at_each(cells);

  budgeted_vector<any_cell> present("the list of cells");
  std::ranges::copy_if(cells, std::back_inserter(present), is_present);
  const std::vector<any_state> found = at_each(present);
  std::vector<any_state> states(cells.size());
  for (std::size_t place = 0, next = 0; next < found.size(); ++place) {
    if (cells[place] == present[next]) states[place] = found[next++];
  }
  return states;
}

void store::for_each_bit_row(const bit_row_visitor& visit) const {
  for_each([&, usual = background()](const any_cell& cell, any_state state) {
    for (std::size_t plane = 0; (state ^ usual) >> plane != 0; ++plane) {
      visit(cell.get<any_point>(), plane, static_cast<word>(state ^ usual) >> plane & 1);
    }
  });
}

bool can_have_background(const topology_data& topology) {
  return topology.lattice && !topology.numbering && !has_open_edge(*topology.lattice);
}

bool is_worth_packing(const topology_data& topology, std::size_t listed) {
  // A lattice has an engine that is as quick on a few cells as planes are on many.
  const std::size_t always = std::size_t{1} << (topology.lattice ? 20 : 28);
  const std::size_t slots_a_listed_cell = topology.lattice ? 1000 : 100'000;
  const std::size_t slots = topology.numbering->slots();
  return slots / 2 < memory_budget() && (slots <= always || slots / slots_a_listed_cell <= listed);
}

std::vector<any_state> store::within(const any_region& window) const { return at_any(cells_of(window)); }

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
    return for_each(
        [&counts](const any_cell& cell, any_state /*state*/) { counts.add_bits(cell.get<any_point>(), 1); });
  const any_region& window = counts.window();
  const std::vector<any_state> states = within(window);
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
