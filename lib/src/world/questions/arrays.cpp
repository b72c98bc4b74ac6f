#include "world/questions/arrays.hpp"

#include <topolife/arrays.hpp>

#include "base/text/message.hpp"
#include "stores/array_store.hpp"
#include "stores/bit_rows.hpp"
#include "stores/packed_store.hpp"
#include "topology/directions.hpp"
#include "topology/geometry.hpp"

namespace topolife::detail {
namespace {

void copy_slots(const store_ptr& cells, std::span<any_state> by_slot) {
  if (const auto* const array = cells->held_as<array_store>()) return array->copy_to(by_slot);
  as_packed(cells)->copy_to(by_slot);
}

/// Visits the slot of each cell, with its place among the cells.
void for_each_slot(const numbering& numbers, const std::function<void(std::size_t slot, std::size_t place)>& visit) {
  for (std::size_t slot = 0, place = 0; slot < numbers.slots(); ++slot) {
    if (!numbers.is_vacant(slot)) visit(slot, place++);
  }
}

}  // namespace

void require_length(const topology_data& topology, std::size_t length, const std::optional<any_region>& part) {
  if (part) require_window(require_points(topology, "a region"), *part);
  const double cells =
      part ? volume(*part) : static_cast<double>(topology.require_finite("an array with no region").cells());
  if (cells == static_cast<double>(length)) return;
  fail("the array has ", length, " values, but the ", part ? "region" : "topology", " has ",
       cells < 0x1p62 ? concat(static_cast<std::int64_t>(cells)) : "far more", " cells");
}

void copy_states(const world_data& source, std::span<any_state> bytes, const std::optional<any_region>& part) {
  require_length(*source.topology, bytes.size(), part);
  if (part) {
    std::ranges::copy(states_in(source, *part), bytes.begin());
    return;
  }
  const numbering& numbers = *source.topology->numbering;
  if (numbers.cells() == numbers.slots()) return copy_slots(source.cells, bytes);
  budgeted_vector<any_state> by_slot("the list of states", numbers.slots());
  copy_slots(source.cells, by_slot);
  for_each_slot(numbers, [&](std::size_t slot, std::size_t place) { bytes[place] = by_slot[slot]; });
}

world_data world_from_bytes(const topology_ptr& topology, std::span<const any_state> bytes,
                            const std::optional<any_region>& part) {
  require_length(*topology, bytes.size(), part);
  if (!part) {
    const numbering& numbers = *topology->numbering;
    if (numbers.cells() == numbers.slots()) return {topology, packed_store::from_array(topology, bytes)};
    budgeted_vector<any_state> by_slot("the list of states", numbers.slots());
    for_each_slot(numbers, [&](std::size_t slot, std::size_t place) { by_slot[slot] = bytes[place]; });
    return {topology, packed_store::from_array(topology, by_slot)};
  }

  if (topology->lattice && topology->contains(part->min) && topology->contains(part->max)) {
    row_writer writer(topology, static_cast<double>(bytes.size()));
    const auto width = static_cast<std::size_t>(length_along(*part, 0));
    for_each_row(*part,
                 [&](const any_point& start) { writer.add_row(start, bytes.subspan(index_in(*part, start), width)); });
    return {topology, std::move(writer).finish()};
  }
  placed_states live("the list of cells");
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    if (bytes[index] != 0) live.push_back({point_at(*part, index), bytes[index]});
  }
  return world_from(topology, live);
}

}  // namespace topolife::detail
