#include "stores/values/value_patches.hpp"

#include "stores/state_array.hpp"

namespace topolife::detail {

void value_patches::read(std::span<const any_cell> cells, any_state* states) const {
  for (const any_cell& cell : cells) {
    copy_state(cells_.at(cell), states, type().size);
    states += type().size;
  }
}

void value_patches::for_each_value(const value_visitor& visit) const {
  budgeted_vector<std::pair<triple, const state_patch*>> rows("the list of live cells");
  for (const auto& entry : cells_.patches.entries())
    entry.value.live.for_each_row([&](const triple& first) { rows.emplace_back(first, &entry.value); });
  std::ranges::sort(rows, {}, [](const auto& row) { return triple{row.first[2], row.first[1], row.first[0]}; });
  for (auto [cell, patch] : rows) {
    for (; cell[0] <= patch->live.max[0]; ++cell[0]) {
      if (!usual().is_like(patch->at(cell))) visit(cells_.grid.to_point(cell), patch->at(cell));
    }
  }
}

void value_patches::for_each_stretch(const stretch_visitor& visit) const {
  for (const auto& [key, patch] : cells_.patches.entries()) visit(patch.states.get(), patch.box.size());
}

store_ptr value_patches::with_values(std::span<const placed_value> changes) const {
  patch_editor editor(cells_);
  for (const auto& [cell, state] : changes) state.fill(editor[patch_grid::to_triple(cell.coordinates())]);
  return std::make_shared<const value_patches>(topology(), std::move(editor).finish());
}

bool value_patches::has_same_values(const value_store& other) const {
  const auto* const twin = other.held_as<value_patches>();
  if (twin == nullptr || other.topology() != topology()) return value_store::has_same_values(other);
  return cells_.has_same_cells(twin->cells_);
}

std::shared_ptr<const value_patches> as_value_patches(const store_ptr& cells) {
  if (const auto* const patches = cells->held_as<value_patches>()) return {cells, patches};
  const value_store& source = *cells->values();
  const patch_set none{patch_grid(*cells->topology()->lattice), source.usual()};
  patch_editor editor(none);
  source.for_each_value([&](const any_cell& cell, const any_state* state) {
    copy_state(state, editor[patch_grid::to_triple(cell.coordinates())], source.type().size);
  });
  return std::make_shared<const value_patches>(cells->topology(), std::move(editor).finish());
}

}  // namespace topolife::detail
