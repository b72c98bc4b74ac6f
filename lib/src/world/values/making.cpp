// Worlds of values from lists, functions and arrays. Integers are held as bytes if they all fit.
#include <topolife/arrays.hpp>

#include "engines/light_cone/lazy_values.hpp"
#include "stores/values/value_writer.hpp"
#include "topology/geometry.hpp"
#include "topology/topology_cache.hpp"
#include "world/moves/patch.hpp"
#include "world/questions/arrays.hpp"
#include "world/values/widths.hpp"

namespace topolife::detail {

namespace {

/// Nothing unless they all fit.
std::optional<placed_states> as_placed_bytes(const state_type& type, std::span<const placed_value> cells) {
  if (!type.is_whole()) return std::nullopt;
  placed_states bytes("the list of cells");
  for (const auto& [cell, state] : cells) {
    bytes.push_back({cell, 0});
    if (type.narrow(state.data(), {&bytes.back().state, 1})) return std::nullopt;
  }
  return bytes;
}

void require_cells(const topology_data& topology, std::span<const placed_value> cells) {
  for (const placed_value& one : cells) topology.require(one.cell);
  if (!cells.empty()) topology.cache->note_cell(cells.front().cell);
}

store_ptr sampled_values(const topology_ptr& topology, const value_function& state) {
  const numbering& numbers = *topology->numbering;
  state_array array(*topology, array_layout::of(*topology), *state.type);
  const array_layout& places = array.places();
  if (topology->lattice && state.along_row) {
    const auto width = static_cast<std::size_t>(topology->lattice->axes()[0].length);
    for (std::size_t slot = 0; slot < numbers.slots(); slot += width)
      state.along_row(numbers.cell_at(slot).get<any_point>(), width, array.data(places.index_of(slot)));
    return value_array::sealing(topology, std::move(array));
  }
  constexpr std::size_t batch = 1 << 12;
  std::vector<any_cell> cells;
  for_each_place_unordered(*topology, places, [&](std::size_t first, std::size_t count) {
    for (std::size_t index = first; index < first + count; index += batch) {
      cells.clear();
      for (std::size_t k = index; k < std::min(index + batch, first + count); ++k)
        cells.push_back(numbers.cell_at(places.slot_at(k)));
      state.at_each(cells, array.data(index));
    }
  });
  return value_array::sealing(topology, std::move(array));
}

world_data held_narrowly(topology_ptr topology, store_ptr cells) {
  store_ptr bytes = narrowed_if_fitting(cells);
  return {std::move(topology), bytes ? std::move(bytes) : std::move(cells)};
}

}  // namespace

world_data world_from(topology_ptr topology, const state_type& type, std::span<const placed_value> cells) {
  if (const std::optional<placed_states> bytes = as_placed_bytes(type, cells))
    return world_from(std::move(topology), *bytes);
  require_cells(*topology, cells);
  value_writer writer(topology, any_value(type), static_cast<double>(cells.size()));
  for (const auto& [cell, state] : cells) writer.set(cell, state.data());
  return {std::move(topology), std::move(writer).finish()};
}

world_data world_from(topology_ptr topology, value_function state) {
  if (!topology->numbering) {
    store_ptr lazy =
        std::make_shared<const lazy_values>(topology, std::make_shared<const value_function>(std::move(state)));
    return {std::move(topology), std::move(lazy)};
  }
  try {
    if (state.type->is_whole()) return world_from(topology, narrowed(state));
  } catch (const beyond_bytes&) {  // NOLINT(bugprone-empty-catch): it is sampled again, as it is.
  }
  return {topology, sampled_values(topology, state)};
}

world_data world_near_origin(topology_ptr topology, std::int64_t radius, const value_function& state) {
  try {
    if (state.type->is_whole()) return world_near_origin(topology, radius, narrowed(state));
  } catch (const beyond_bytes&) {  // NOLINT(bugprone-empty-catch): it is sampled again, as it is.
  }
  const budgeted_vector<any_cell> cells = cells_near_origin(*topology, radius);
  value_buffer states(*state.type, cells.size());
  state.at_each(cells, states[0]);
  value_writer writer(topology, any_value(*state.type), static_cast<double>(cells.size()));
  for (std::size_t k = 0; k < cells.size(); ++k) writer.set(cells[k], states[k]);
  return {std::move(topology), std::move(writer).finish()};
}

world_data with_cells(const world_data& world, const state_type& type, std::span<const placed_value> changes) {
  if (world.cells->values() == nullptr) {
    if (const std::optional<placed_states> bytes = as_placed_bytes(type, changes)) return with_cells(world, *bytes);
  }
  require_cells(*world.topology, changes);
  return {world.topology, widened(world.cells, type)->values()->with_values(changes), world.generation};
}

world_data world_from_values(const topology_ptr& topology, const state_type& type, const void* states,
                             std::size_t count, const std::optional<any_region>& part) {
  const auto* next = static_cast<const any_state*>(states);
  if (type.is_always_byte) return world_from_bytes(topology, {next, count}, part);
  require_length(*topology, count, part);
  if (!part) {
    state_array array(*topology, array_layout::of(*topology), type);
    for_each_place(*topology, array.places(), [&](std::size_t index, std::size_t length) {
      std::copy_n(std::exchange(next, next + (length * type.size)), length * type.size, array.data(index));
    });
    return held_narrowly(topology, value_array::sealing(topology, std::move(array)));
  }
  const any_value empty(type);
  value_writer writer(topology, empty, static_cast<double>(count));
  for_each_point(*part, [&](const any_point& place) {
    const any_state* const state = std::exchange(next, next + type.size);
    if (empty.is_like(state)) return;
    topology->require(place);
    topology->cache->note_cell(place);
    writer.set(place, state);
  });
  return held_narrowly(topology, std::move(writer).finish());
}

}  // namespace topolife::detail
