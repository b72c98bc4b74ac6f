#pragma once

#include <topolife/world.hpp>

#include <optional>
#include <span>

// A world as an array of bytes, in the order of `all_cells`; or a box of a lattice, in reading order. The array must
// have one byte for each cell.
namespace topolife {
namespace detail {

void copy_states(const world_data& source, std::span<any_state> bytes, const std::optional<any_region>& part);
world_data world_from_bytes(const topology_ptr& topology, std::span<const any_state> bytes,
                            const std::optional<any_region>& part);

}  // namespace detail

template <regular_cell Cell, cell_state State>
void copy_states(const world<Cell, State>& w, std::span<any_state> bytes) {
  detail::copy_states(detail::access::data(w), bytes, std::nullopt);
}

/// A point of the box that is no cell is given as empty.
template <regular_cell Cell, cell_state State>
void copy_states(const world<Cell, State>& w, std::span<any_state> bytes, const any_region& part) {
  detail::copy_states(detail::access::data(w), bytes, part);
}

template <topology Topology>
[[nodiscard]] world<cell_of<Topology>, any_state> from_states(const Topology& neighbours_of,
                                                              std::span<const any_state> bytes) {
  return detail::access::face<world<cell_of<Topology>, any_state>>(
      detail::world_from_bytes(detail::access::data(space<cell_of<Topology>>(neighbours_of)), bytes, std::nullopt));
}

/// The cells outside the box are empty.
template <topology Topology>
[[nodiscard]] world<cell_of<Topology>, any_state> from_states(const Topology& neighbours_of,
                                                              std::span<const any_state> bytes,
                                                              const any_region& part) {
  return detail::access::face<world<cell_of<Topology>, any_state>>(
      detail::world_from_bytes(detail::access::data(space<cell_of<Topology>>(neighbours_of)), bytes, part));
}

}  // namespace topolife
