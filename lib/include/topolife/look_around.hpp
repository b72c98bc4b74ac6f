#pragma once

#include <topolife/arrays.hpp>
#include <topolife/detail/ball.hpp>
#include <topolife/detail/sums.hpp>
#include <topolife/error.hpp>
#include <topolife/questions.hpp>
#include <topolife/world.hpp>

#include <range/v3/view/iota.hpp>
#include <range/v3/view/transform.hpp>

#include <initializer_list>
#include <string>
#include <type_traits>
#include <vector>

namespace topolife {
namespace detail {

/// `read(type, array)` writes them. Those that are `bool` go by way of bytes, since a vector packs them.
template <cell_state State, std::invocable<const state_type&, void*> Read>
void append_states(std::vector<State>& states, std::size_t count, const Read& read) {
  require_memory(2 * static_cast<double>(count) * sizeof(State), "the list of states");
  if constexpr (std::same_as<State, bool>) {
    std::vector<any_state> bytes(count);
    read(state_type_of<any_state>(), bytes.data());
    states.insert(states.end(), bytes.begin(), bytes.end());
  } else {
    states.resize(states.size() + count);
    read(state_type_of<State>(), states.data() + (states.size() - count));
  }
}

/// Those of a box, or else of all the cells.
template <cell_state State>
shared_list<State> states_within(const world_data& world, std::size_t count, const std::optional<any_region>& part) {
  std::vector<State> states;
  append_states(states, count, [&](const state_type& type, void* out) { copy_values(world, type, out, count, part); });
  return shared_list<State>(std::move(states));
}

std::vector<std::vector<any_cell>> groups_of(const world_data& world);
std::int64_t row_count(const world_data& world);
any_region box_of_row(const world_data& world, std::int64_t index);

}  // namespace detail

template <regular_cell Cell, cell_state State>
detail::shared_list<Cell> neighbours(const world<Cell, State>& w, const std::type_identity_t<Cell>& cell) {
  return w.topology()(cell);
}

/// These cells and those within `radius` links of them, each once and nearest first.
template <topology Topology, detail::range_of<cell_of<Topology>> Cells = std::initializer_list<cell_of<Topology>>>
detail::shared_list<cell_of<Topology>> cells_near(Topology neighbours_of, Cells&& cells, std::int64_t radius) {
  using cell = cell_of<Topology>;
  if (radius < 0) throw error("the radius cannot be negative, but is " + std::to_string(radius));
  const space<cell> where(std::move(neighbours_of));
  const detail::topology_data& data = *detail::access::data(where);
  detail::budgeted_vector<any_cell> centre("the list of cells");
  for (auto&& one : cells) {
    centre.emplace_back(static_cast<const cell&>(one));
    data.require(centre.back());
  }
  const detail::cell_index ball = detail::ball_around(data.neighbours, centre, {radius});
  detail::require_memory(static_cast<double>(ball.size()) * sizeof(cell), "the cells within the radius");
  return detail::typed_cells<cell>(ball.cells());
}

/// The states of these cells, in their order. On a light cone this is one question, and far cheaper than many.
template <regular_cell Cell, cell_state State, detail::range_of<Cell> Cells = std::initializer_list<Cell>>
detail::shared_list<State> states_of(const world<Cell, State>& w, Cells&& cells) {
  const detail::world_data& data = detail::access::data(w);
  if constexpr (std::same_as<std::remove_cvref_t<Cells>, detail::cells_view<Cell>>) {
    if (cells.numbers() == data.topology->numbering.get())
      return detail::states_within<State>(data, cells.size(), std::nullopt);
  }
  // Other cells are asked about a batch at a time, so that they are never all held at once.
  const std::size_t batch_size = detail::is_listable(data) ? 1 << 12 : std::numeric_limits<std::size_t>::max();
  std::vector<State> states;
  detail::budgeted_vector<any_cell> batch("the list of cells");
  const auto ask = [&] {
    detail::append_states(states, batch.size(), [&](const detail::state_type& type, void* out) {
      detail::read_states(data, type, batch, out);
    });
    batch.clear();
  };
  for (auto&& cell : cells) {
    batch.emplace_back(static_cast<const Cell&>(cell));
    if (batch.size() == batch_size) ask();
  }
  ask();
  return detail::shared_list<State>(std::move(states));
}

/// How many of a cell's neighbours are not empty. Each counts as many times as its weight, which must be whole.
template <regular_cell Cell, cell_state State>
int live_neighbours(const world<Cell, State>& w, const std::type_identity_t<Cell>& cell) {
  const std::vector<double> weights = w.topology().weights(cell);
  const detail::shared_list<State> states = states_of(w, neighbours(w, cell));
  return detail::add_up(states.size(), weights.data(), [&](std::size_t link) { return int{states[link] != State{}}; });
}

/// The live cells, in groups that links join, either way round. Groups and their cells keep the order of `live_cells`.
template <regular_cell Cell, cell_state State>
detail::shared_list<detail::shared_list<Cell>> connected_groups(const world<Cell, State>& w) {
  std::vector<detail::shared_list<Cell>> groups;
  for (const auto& group : detail::groups_of(detail::access::data(w)))
    groups.push_back(detail::typed_cells<Cell>(group));
  return detail::shared_list(std::move(groups));
}

/// Every cell of a finite world, alive or not, as a lazy range.
template <regular_cell Cell, cell_state State>
detail::cells_view<Cell> all_cells(const world<Cell, State>& w) {
  return w.topology().cells();
}

/// The rows of a bounded lattice in reading order, as a lazy range of ranges of states.
template <detail::lattice_cell Cell, cell_state State>
auto rows(const world<Cell, State>& w) {
  const detail::world_data& data = detail::access::data(w);
  return ranges::views::iota(std::int64_t{0}, detail::row_count(data)) |
         ranges::views::transform([data](std::int64_t y) {
           const any_region row = detail::box_of_row(data, y);
           return detail::states_within<State>(data, static_cast<std::size_t>(row.max[0] - row.min[0] + 1), row);
         });
}

}  // namespace topolife
