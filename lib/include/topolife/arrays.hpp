#pragma once

#include <topolife/world.hpp>

#include <optional>
#include <ranges>
#include <span>

// A world as an array, in the order of `all_cells`; or a box of a lattice, in reading order. The array must have one
// state for each cell. They are of the world's own type or, for any world of integers that fit, bytes.

namespace topolife {

namespace detail {

void copy_states(const world_data& source, std::span<any_state> bytes, const std::optional<any_region>& part);
world_data world_from_bytes(const topology_ptr& topology, std::span<const any_state> bytes,
                            const std::optional<any_region>& part);

void copy_values(const world_data& source, const state_type& type, void* states, std::size_t count,
                 const std::optional<any_region>& part);
world_data world_from_values(const topology_ptr& topology, const state_type& type, const void* states,
                             std::size_t count, const std::optional<any_region>& part);

template <class Range>
concept array_of_states = std::ranges::contiguous_range<Range> && std::ranges::sized_range<Range> &&
                          cell_state<std::ranges::range_value_t<Range>>;

/// An array that the states of such a world can be copied into.
template <class Range, class State>
concept array_for = array_of_states<Range> && std::ranges::output_range<Range, std::ranges::range_value_t<Range>> &&
                    (std::same_as<std::ranges::range_value_t<Range>, State> ||
                     (std::same_as<std::ranges::range_value_t<Range>, any_state> && whole_state<State>));

template <regular_cell Cell, cell_state State, cell_state Held>
void copy_into(const world<Cell, State>& w, std::span<Held> states, const std::optional<any_region>& part) {
  const world_data& data = access::data(w);
  copy_values(std::same_as<State, Held> ? data : as_bytes(data), state_type_of<Held>(), states.data(), states.size(),
              part);
}

template <topology Topology, cell_state State>
world<cell_of<Topology>, State> world_of_array(const Topology& neighbours_of, std::span<const State> states,
                                               const std::optional<any_region>& part) {
  return access::face<world<cell_of<Topology>, State>>(
      world_from_values(access::data(space<cell_of<Topology>>(neighbours_of)), state_type_of<State>(), states.data(),
                        states.size(), part));
}

}  // namespace detail

template <regular_cell Cell, cell_state State, detail::array_for<State> Array = std::span<any_state>>
void copy_states(const world<Cell, State>& w, Array&& states) {
  detail::copy_into(w, std::span<std::ranges::range_value_t<Array>>(states), std::nullopt);
}

/// A point of the box that is no cell is given as empty.
template <regular_cell Cell, cell_state State, detail::array_for<State> Array = std::span<any_state>>
void copy_states(const world<Cell, State>& w, Array&& states, const any_region& part) {
  detail::copy_into(w, std::span<std::ranges::range_value_t<Array>>(states), part);
}

/// The world's states are of the array's type.
template <topology Topology, detail::array_of_states Array = std::span<const any_state>>
[[nodiscard]] auto from_states(const Topology& neighbours_of, const Array& states) {
  return detail::world_of_array(neighbours_of, std::span<const std::ranges::range_value_t<Array>>(states),
                                std::nullopt);
}

/// The cells outside the box are empty.
template <topology Topology, detail::array_of_states Array = std::span<const any_state>>
[[nodiscard]] auto from_states(const Topology& neighbours_of, const Array& states, const any_region& part) {
  return detail::world_of_array(neighbours_of, std::span<const std::ranges::range_value_t<Array>>(states), part);
}

}  // namespace topolife
