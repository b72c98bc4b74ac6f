#include "stores/array_store.hpp"

#include "bits/kernels.hpp"
#include "stores/packed_store.hpp"

#include <algorithm>

namespace topolife::detail {
array_store::array_store(topology_ptr topology, state_array cells, int states)
    : byte_store(std::move(topology), states, typeid(packed_store)), cells_(std::move(cells)) {}

any_state array_store::at(const any_cell& cell) const {
  const std::optional<std::size_t> slot = topology()->numbering->slot_of(cell);
  return slot ? cells_.data()[cells_.places().index_of(*slot)] : 0;
}

std::int64_t array_store::count_of(any_state state) const {
  const std::span<const any_state> all = cells_.all();
  std::size_t count = count_equal(all, state);
  for_each_copy(cells_.places(),
                [&](std::size_t copy, std::size_t /*original*/) { count -= all[copy] == state ? 1U : 0U; });
  return static_cast<std::int64_t>(count);
}

bool array_store::equals(const store& other) const {
  const auto* const array = other.held_as<array_store>();
  if (array == nullptr || other.topology() != topology()) return byte_store::equals(other);
  return std::ranges::equal(cells_.all(), array->cells_.all());
}

store_ptr array_store::with(std::span<const placed_state> changes) const {
  state_array changed(*topology(), cells_.shared_places());
  std::ranges::copy(cells_.all(), changed.data());
  int most_states = states();
  for (const auto& [cell, state] : changes) {
    most_states = std::max(most_states, state + 1);
    if (const auto slot = topology()->numbering->slot_of(cell))
      changed.data()[changed.places().index_of(*slot)] = state;
  }
  changed.seal();
  return std::make_shared<const array_store>(topology(), std::move(changed), most_states);
}

void array_store::for_each_stretch(const stretch_visitor& visit) const {
  const array_layout& places = cells_.places();
  for (std::size_t row = 0; row < places.rows(); ++row)
    visit(cells_.all().subspan((row * places.pitch()) + places.margin(), places.row_length()));
}

void array_store::copy_to(std::span<any_state> by_slot) const {
  const array_layout& places = cells_.places();
  any_state* next = by_slot.data();
  if (places.is_by_degree()) {
    for (std::size_t slot = 0; slot < places.size(); ++slot) next[slot] = cells_.data()[places.index_of(slot)];
  } else {
    for_each_stretch([&next](std::span<const any_state> row) { next = std::ranges::copy(row, next).out; });
  }
}

store_ptr array_store::make_bits() const {
  budgeted_vector<any_state> by_slot("the list of states", topology()->numbering->slots());
  copy_to(by_slot);
  return packed_store::from_array(topology(), by_slot);
}

std::shared_ptr<const array_store> as_array(const store_ptr& cells) {
  if (const auto* array = cells->held_as<array_store>()) return {cells, array};
  const topology_data& topology = *cells->topology();
  state_array bytes(topology, array_layout::of(topology));
  const array_layout& places = bytes.places();
  const std::shared_ptr<const packed_store> packed = as_packed(cells);
  budgeted_vector<any_state> by_slot("the list of states", topology.numbering->slots());
  packed->copy_to(by_slot);

  const std::size_t together = places.is_by_degree() ? 1 : places.row_length();
  for (std::size_t slot = 0; slot < by_slot.size(); slot += together)
    std::copy_n(&by_slot[slot], together, bytes.data() + places.index_of(slot));
  bytes.seal();
  return std::make_shared<const array_store>(cells->topology(), std::move(bytes), packed->states());
}

}  // namespace topolife::detail
