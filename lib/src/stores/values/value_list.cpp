#include "stores/values/value_list.hpp"

#include "stores/listed_store.hpp"
#include "stores/state_array.hpp"

namespace topolife::detail {

const any_state* value_list::state_of(const any_cell& cell) const {
  const std::optional<cell_index::number> which = cells_.find(cell);
  return which ? states_[*which] : usual().data();
}

void value_list::read(std::span<const any_cell> cells, any_state* states) const {
  for (const any_cell& cell : cells) {
    copy_state(state_of(cell), states, type().size);
    states += type().size;
  }
}

void value_list::for_each_value(const value_visitor& visit) const {
  for (const std::uint32_t which : order_of_cells(*topology(), cells_.cells())) visit(cells_[which], states_[which]);
}

store_ptr value_list::with_values(std::span<const placed_value> changes) const {
  auto changed = std::make_shared<value_list>(topology(), usual());
  for (std::size_t which = 0; which < cells_.size(); ++which) changed->set(cells_[which], states_[which]);
  for (const auto& [cell, state] : changes) changed->set(cell, state.data());
  return changed;
}

void value_list::set(const any_cell& cell, const any_state* state) {
  if (!usual().is_like(state)) {
    const cell_index::number which = cells_.insert(cell);
    states_.resize(cells_.size());
    copy_state(state, states_[which], type().size);
  } else if (const std::optional<cell_index::number> which = cells_.find(cell)) {
    cells_.remove(*which);
    std::memmove(states_[*which], states_[cells_.size()], type().size);
  }
}

std::shared_ptr<const value_list> as_value_list(const store_ptr& cells) {
  if (const auto* const list = cells->held_as<value_list>()) return {cells, list};
  auto list = std::make_shared<value_list>(cells->topology(), cells->values()->usual());
  cells->values()->for_each_value([&list](const any_cell& cell, const any_state* state) { list->set(cell, state); });
  return list;
}

}  // namespace topolife::detail
