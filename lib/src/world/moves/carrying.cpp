#include "world/moves/carrying.hpp"

#include <topolife/arrays.hpp>

#include "engines/light_cone/lazy_values.hpp"
#include "stores/values/value_writer.hpp"
#include "topology/topology_cache.hpp"

namespace topolife::detail {

store_ptr pushed(const store& cells, const topology_ptr& target, const cell_route& image_of) {
  const any_state background = cells.background();  // It throws if the cells have no end.
  if (const value_store* const values = cells.values()) {
    value_writer writer(target, values->usual(), static_cast<double>(values->population()));
    values->for_each_value([&](const any_cell& cell, const any_state* state) {
      const std::optional<any_cell> image = image_of(cell);
      if (!image) return;
      target->require(*image);
      target->cache->note_cell(*image);
      writer.set(*image, state);
    });
    return std::move(writer).finish();
  }
  placed_states live("the list of cells");
  cells.for_each([&](const any_cell& cell, any_state state) {
    if (const std::optional<any_cell> image = image_of(cell)) live.push_back({*image, state});
  });
  return world_from(target, live, background).cells;
}

store_ptr pulled(const store_ptr& cells, const topology_ptr& target, cell_route origin_of) {
  const state_type& type = cells->type();
  const auto read = [cells, &type, origin_of = std::move(origin_of)](std::span<const any_cell> wanted, void* states) {
    budgeted_vector<any_cell> origins("the list of cells");
    budgeted_vector<std::size_t> places("the list of cells");
    for (std::size_t place = 0; place < wanted.size(); ++place) {
      if (const std::optional<any_cell> origin = origin_of(wanted[place])) {
        origins.push_back(*origin);
        places.push_back(place);
      }
    }
    value_buffer found(type, origins.size());
    read_states({cells->topology(), cells}, type, origins, found[0]);
    auto* const bytes = static_cast<any_state*>(states);
    any_value(type).fill(bytes, wanted.size());
    for (std::size_t k = 0; k < places.size(); ++k) copy_state(found[k], bytes + (places[k] * type.size), type.size);
  };

  if (target->numbering) {
    value_buffer states(type, target->numbering->cells());
    read(erase_cells<any_cell>(cells_view<any_cell>(target->numbering)), states[0]);
    return world_from_values(target, type, states[0], states.size(), std::nullopt).cells;
  }
  if (cells->values() != nullptr) return lazy_values::derived(target, type, read);
  return lazy_store::derived(target, [read](std::span<const any_cell> wanted) {
    std::vector<any_state> states(wanted.size());
    read(wanted, states.data());
    return states;
  });
}

}  // namespace topolife::detail
