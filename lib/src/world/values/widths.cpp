#include "world/values/widths.hpp"

#include "engines/light_cone/lazy_values.hpp"
#include "stores/array_store.hpp"
#include "stores/listed_store.hpp"
#include "stores/patch_store.hpp"
#include "stores/values/value_patches.hpp"
#include "stores/values/value_writer.hpp"

namespace topolife::detail {

namespace {

/// The same patches with another type of state. `convert(from, to, count)` does an array of them.
template <std::invocable<const any_state*, any_state*, std::size_t> Convert>
patch_set converted_patches(const patch_set& cells, const state_type& type, const Convert& convert) {
  value_buffer background(type, 1);
  convert(cells.background.data(), background[0], 1);
  patch_set result{cells.grid, any_value(type, background[0])};
  for (const auto& [key, patch] : cells.patches.entries()) {
    any_state* states = nullptr;
    (result.patches[key] = state_patch::to_overwrite(patch.box, type.size, states)).live = patch.live;
    convert(patch.states.get(), states, patch.box.size());
  }
  return result;
}

any_value widened_state(any_state state, const state_type& type) {
  value_buffer wide(type, 1);
  type.widen({&state, 1}, wide[0]);
  return {type, wide[0]};
}

store_ptr narrowed_lazily(const store_ptr& cells) {
  const auto states_of = [cells](std::span<const any_cell> wanted, void* states) {
    cells->values()->read(wanted, static_cast<any_state*>(states));
  };
  const value_function* const plain = cells->held_as<lazy_values>()->plain_function();
  return world_from(cells->topology(), narrowed(plain != nullptr ? *plain : value_function{&cells->type(), states_of}))
      .cells;
}

store_ptr narrowed_cells(const value_store& cells) {
  const topology_ptr& topology = cells.topology();
  const auto convert = [&cells](const any_state* from, any_state* to, std::size_t count) {
    narrow_states(cells.type(), from, {to, count});
  };
  const int states = cells.type().is_bool ? 2 : max_states;
  if (const auto* const array = cells.held_as<value_array>()) {
    state_array bytes(*topology, array->cells().shared_places());
    convert(array->cells().data(), bytes.data(), bytes.places().size());
    return std::make_shared<const array_store>(topology, std::move(bytes), states);
  }
  if (const auto* const patches = cells.held_as<value_patches>(); patches != nullptr && !topology->numbering)
    return std::make_shared<const patch_store>(
        topology, converted_patches(patches->cells(), state_type_of<any_state>(), convert), states);
  placed_states live("the list of cells");
  cells.for_each_value([&](const any_cell& cell, const any_state* state) {
    live.push_back({cell, 0});
    convert(state, &live.back().state, 1);
  });
  any_state background = 0;
  convert(cells.usual().data(), &background, 1);
  return world_from(topology, live, background).cells;
}

bool fits_bytes(const value_store& cells) {
  std::array<any_state, 256> bytes{};
  bool does_fit = true;
  const auto try_states = [&](const any_state* states, std::size_t count) {
    for (std::size_t done = 0; does_fit && done < count; done += bytes.size()) {
      const std::span some(bytes.data(), std::min(bytes.size(), count - done));
      does_fit = !cells.type().narrow(states + (done * cells.type().size), some);
    }
  };
  try_states(cells.usual().data(), 1);
  cells.for_each_stretch(try_states);
  return does_fit;
}

}  // namespace

void narrow_states(const state_type& type, const any_state* states, std::span<any_state> bytes) {
  if (const std::optional<long long> stray = type.narrow(states, bytes)) refuse_state(*stray);
}

predicate narrowed(value_function state) {
  const auto shared = std::make_shared<const value_function>(std::move(state));
  const auto at_each = [shared](std::span<const any_cell> cells) {
    value_buffer wide(*shared->type, cells.size());
    shared->at_each(cells, wide[0]);
    std::vector<any_state> bytes(cells.size());
    narrow_states(*shared->type, wide[0], bytes);
    return bytes;
  };
  const auto at = [shared](const any_cell& cell) {
    alignas(std::max_align_t) std::array<any_state, sizeof(std::max_align_t)> wide{};  // Room for any integer.
    any_state byte = 0;
    shared->at_each({&cell, 1}, wide.data());
    narrow_states(*shared->type, wide.data(), {&byte, 1});
    return byte;
  };
  if (!shared->along_row) return {.at = at, .at_each = at_each};
  const auto along_row = [shared](const any_point& start, std::span<any_state> row) {
    value_buffer wide(*shared->type, row.size());
    shared->along_row(start, row.size(), wide[0]);
    narrow_states(*shared->type, wide[0], row);
  };
  return {.at = at, .along_row = along_row};
}

store_ptr widened(const store_ptr& cells, const state_type& type) {
  if (cells->values() != nullptr) return cells;
  const topology_ptr& topology = cells->topology();
  const auto convert = [&type](const any_state* from, any_state* to, std::size_t count) {
    type.widen({from, count}, to);
  };
  if (!cells->is_listable()) {
    return lazy_values::derived(topology, type, [cells, &type](std::span<const any_cell> wanted, void* states) {
      type.widen(cells->at_each(wanted), states);
    });
  }
  if (cells->is_a<patch_store>())
    return std::make_shared<const value_patches>(topology,
                                                 converted_patches(as_patches(cells)->cells(), type, convert));
  const auto population = static_cast<double>(cells->population());
  if (topology->numbering && value_writer::suits_array(*topology, type, population)) {
    const std::shared_ptr<const array_store> bytes = as_array(cells);
    state_array wide(*topology, bytes->cells().shared_places(), type);
    convert(bytes->cells().data(), wide.data(), wide.places().size());
    return std::make_shared<const value_array>(topology, std::move(wide));
  }
  require_memory(population * static_cast<double>(sizeof(any_cell) + type.size), "the list of live cells");
  value_writer writer(topology, widened_state(cells->background(), type), population);
  value_buffer wide(type, 1);
  cells->for_each([&](const any_cell& cell, any_state state) {
    convert(&state, wide[0], 1);
    writer.set(cell, wide[0]);
  });
  return std::move(writer).finish();
}

store_ptr narrowed_if_fitting(const store_ptr& cells) {
  const value_store* const values = cells->values();
  if (values == nullptr) return cells;
  return values->type().is_whole() && values->is_listable() && fits_bytes(*values) ? narrowed_cells(*values) : nullptr;
}

world_data as_bytes(const world_data& world) {
  const value_store* const values = world.cells->values();
  if (values == nullptr) return world;
  world_data bytes = world;
  bytes.cells = values->is_listable() ? narrowed_cells(*values) : narrowed_lazily(world.cells);
  return bytes;
}

}  // namespace topolife::detail
