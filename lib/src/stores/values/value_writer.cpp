#include "stores/values/value_writer.hpp"

namespace topolife::detail {

value_writer::value_writer(topology_ptr topology, const any_value& background, double cells_expected)
    : topology_(std::move(topology)) {
  if (!topology_->numbering || (background.is_empty() && !suits_array(*topology_, background.type(), cells_expected))) {
    list_ = std::make_shared<value_list>(topology_, background);
    return;
  }
  array_.emplace(*topology_, array_layout::of(*topology_), background.type());
  for_each_place_unordered(*topology_, array_->places(),
                           [&](std::size_t first, std::size_t count) { background.fill(array_->data(first), count); });
}

bool value_writer::suits_array(const topology_data& topology, const state_type& type, double live_cells) {
  const auto slots = static_cast<double>(topology.numbering->slots());
  const bool is_roomy = slots * static_cast<double>(type.size) < static_cast<double>(memory_budget()) / 4;
  return (is_roomy && is_worth_packing(topology, static_cast<std::size_t>(live_cells))) || 8 * live_cells > slots;
}

bool value_writer::suits_array(const store& cells) {
  const topology_data& topology = *cells.topology();
  return cells.is_a<value_array>() ||
         (topology.numbering && suits_array(topology, cells.type(), static_cast<double>(cells.population())));
}

void value_writer::set(const any_cell& cell, const any_state* state) {
  if (list_) return list_->set(cell, state);
  const std::size_t slot = topology_->numbering->slot_of(cell).value();
  copy_state(state, array_->data(array_->places().index_of(slot)), array_->type().size);
}

store_ptr value_writer::finish() && {
  if (list_) return std::move(list_);
  return value_array::sealing(topology_, *std::move(array_));
}

}  // namespace topolife::detail
