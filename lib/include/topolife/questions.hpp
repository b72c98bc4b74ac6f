#pragma once

#include <topolife/detail/shared_list.hpp>
#include <topolife/world.hpp>

#include <cstdint>
#include <optional>
#include <type_traits>
#include <vector>

// Questions about a whole world. Each throws where it has no finite answer, as for a predicate on an infinite topology.
namespace topolife {

namespace detail {

/// Cells that are, or may be, points.
template <class Cell>
concept lattice_cell = lattice_point<Cell> || std::same_as<Cell, any_cell>;

template <lattice_cell Cell>
using point_of = std::conditional_t<lattice_point<Cell>, Cell, any_point>;

}  // namespace detail

/// Whether the live cells can be listed and counted, as those of a predicate on an infinite topology cannot.
template <regular_cell Cell, cell_state State>
bool has_population(const world<Cell, State>& w) {
  return detail::is_listable(detail::access::data(w));
}

/// The state of all but finitely many cells. It is empty, unless birth on zero has filled an infinite lattice.
template <regular_cell Cell, cell_state State>
State background(const world<Cell, State>& w) {
  State state{};
  detail::read_background(detail::access::data(w), detail::state_type_of<State>(), &state);
  return state;
}

/// How many cells differ from the background.
template <regular_cell Cell, cell_state State>
std::int64_t population(const world<Cell, State>& w) {
  return detail::population_of(detail::access::data(w));
}

/// How many cells are in one state. On an infinite topology, that must not be the background.
template <regular_cell Cell, cell_state State>
std::int64_t population(const world<Cell, State>& w, detail::state_argument<State> state) {
  if constexpr (detail::byte_state<State>) {
    return detail::population_of(detail::access::data(w), static_cast<any_state>(state.value));
  } else {
    return detail::population_of(detail::access::data(w), detail::any_value::of<State>(state));
  }
}

/// How many cells are in each of the 256 states. On an infinite topology, the background's entry is 0.
template <regular_cell Cell, detail::whole_state State>
std::array<std::int64_t, detail::max_states> histogram(const world<Cell, State>& w) {
  return detail::histogram_of(detail::as_bytes(detail::access::data(w)));
}

/// The cells that differ from the background, as a random-access view; on a lattice, in reading order.
template <regular_cell Cell, cell_state State>
detail::shared_list<Cell> live_cells(const world<Cell, State>& w) {
  const std::int64_t count = population(w);
  detail::require_memory(static_cast<double>(count) * sizeof(Cell), "the list of live cells");
  std::vector<Cell> cells;
  cells.reserve(static_cast<std::size_t>(count));
  detail::for_each_live(detail::access::data(w),
                        [&cells](const any_cell& cell, any_state /*state*/) { cells.push_back(cell.get<Cell>()); });
  return detail::shared_list<Cell>(std::move(cells));
}

/// The smallest box around the live cells; nothing if there are none.
template <detail::lattice_cell Cell, cell_state State>
std::optional<region<detail::point_of<Cell>>> bounds(const world<Cell, State>& w) {
  const std::optional<any_region> found = detail::bounds_of(detail::access::data(w));
  if (!found) return std::nullopt;
  return region<detail::point_of<Cell>>{static_cast<detail::point_of<Cell>>(found->min),
                                        static_cast<detail::point_of<Cell>>(found->max)};
}

/// Whether the cell is in the world's topology, which tells an empty cell from one that does not exist.
template <regular_cell Cell, cell_state State>
bool contains(const world<Cell, State>& w, const std::type_identity_t<Cell>& cell) {
  return detail::access::data(w).topology->contains(any_cell(cell));
}

}  // namespace topolife
