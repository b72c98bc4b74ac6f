#include "stores/values/value_array.hpp"

namespace topolife::detail {

std::shared_ptr<const value_array> value_array::sealing(topology_ptr topology, state_array cells) {
  cells.seal();
  return std::make_shared<const value_array>(std::move(topology), std::move(cells));
}

value_array::value_array(topology_ptr topology, state_array cells)
    : value_store(std::move(topology), any_value(cells.type())), cells_(std::move(cells)) {}

void value_array::read(std::span<const any_cell> cells, any_state* states) const {
  for (const any_cell& cell : cells) {
    const std::size_t slot = topology()->numbering->slot_of(cell).value();
    copy_state(cells_.data(cells_.places().index_of(slot)), states, type().size);
    states += type().size;
  }
}

void value_array::for_each_value(const value_visitor& visit) const {
  for_each_place(*topology(), cells_.places(), [&](std::size_t first, std::size_t count) {
    for (std::size_t index = first; index < first + count; ++index) {
      if (!usual().is_like(cells_.data(index)))
        visit(topology()->numbering->cell_at(cells_.places().slot_at(index)), cells_.data(index));
    }
  });
}

void value_array::for_each_stretch(const stretch_visitor& visit) const {
  for_each_place_unordered(*topology(), cells_.places(),
                           [&](std::size_t first, std::size_t count) { visit(cells_.data(first), count); });
}

store_ptr value_array::with_values(std::span<const placed_value> changes) const {
  state_array changed(*topology(), cells_.shared_places(), type());
  std::ranges::copy(cells_.all(), changed.data());
  for (const auto& [cell, state] : changes)
    state.fill(changed.data(changed.places().index_of(topology()->numbering->slot_of(cell).value())));
  return sealing(topology(), std::move(changed));
}

bool value_array::has_same_values(const value_store& other) const {
  const auto* const array = other.held_as<value_array>();
  if (array == nullptr || other.topology() != topology()) return value_store::has_same_values(other);
  return type().are_alike(cells_.data(), array->cells_.data(), cells_.places().size());
}

void for_each_place(const topology_data& topology, const array_layout& places, const place_visitor& visit) {
  const numbering& numbers = *topology.numbering;
  if (!places.is_by_degree()) return for_each_place_unordered(topology, places, visit);
  for (std::size_t slot = 0; slot < numbers.slots(); ++slot) {
    if (!numbers.is_vacant(slot)) visit(places.index_of(slot), 1);
  }
}

void for_each_place_unordered(const topology_data& topology, const array_layout& places, const place_visitor& visit) {
  const numbering& numbers = *topology.numbering;
  if (places.is_by_degree()) {
    visit(numbers.slots() - numbers.cells(), numbers.cells());
  } else if (numbers.cells() != numbers.slots()) {
    numbers.links()->for_each_run([&visit](std::size_t first, std::size_t count, link_table::kind kind) {
      if (kind != link_table::vacant) visit(first, count);
    });
  } else {
    for (std::size_t row = 0; row < places.rows(); ++row)
      visit((row * places.pitch()) + places.margin(), places.row_length());
  }
}

std::shared_ptr<const value_array> as_value_array(const store_ptr& cells) {
  if (const auto* const array = cells->held_as<value_array>()) return {cells, array};
  const value_store& source = *cells->values();
  const topology_data& topology = *cells->topology();
  state_array array(topology, array_layout::of(topology), source.type());
  source.usual().fill(array.data(), array.places().size());
  source.for_each_value([&](const any_cell& cell, const any_state* state) {
    copy_state(state, array.data(array.places().index_of(topology.numbering->slot_of(cell).value())),
               source.type().size);
  });
  return value_array::sealing(cells->topology(), std::move(array));
}

}  // namespace topolife::detail
