#include <topolife/combine.hpp>
#include <topolife/moves.hpp>

#include "base/text/message.hpp"
#include "engines/light_cone/lazy_store.hpp"
#include "stores/pointwise.hpp"
#include "world/values/mapping.hpp"
#include "world/values/widths.hpp"

namespace topolife::detail {
namespace {

/// Whether a list of cells can describe the result. Only a lattice with no edges can have a background that is alive.
bool stays_listable(const world_data& first, const world_data* second, const state_combiner& f) {
  if (!is_listable(first) || (second != nullptr && !is_listable(*second))) return false;
  const topology_data& topology = *first.topology;
  return topology.numbering || can_have_background(topology) || f(0, 0) == 0;
}

/// Two functions cannot be compared, so they are taken to be one topology unless they plainly are not.
void require_same_cells(const topology_data& one, const topology_data& other) {
  const auto count = [](const topology_data& topology) {
    return topology.numbering ? std::optional(topology.numbering->cells()) : std::nullopt;
  };
  if (count(one) != count(other) || (one.lattice && other.lattice && one.lattice->axes() != other.lattice->axes())) {
    fail("the worlds are on different topologies; bring one to the other's with onto(topology)");
  }
}

/// `second` may be null, and is otherwise on the first's topology.
store_ptr mapped_bytes(const world_data& first, const world_data* second, const state_combiner& f) {
  if (stays_listable(first, second, f)) return pointwise(first.cells, second != nullptr ? second->cells : nullptr, f);
  if (second == nullptr) {
    const auto edit = [f](const any_cell& /*cell*/, any_state state) { return f(state, 0); };
    return as_lazy(first.cells)->then({.edit = edit});
  }
  const auto states_of = [ones = first.cells, others = second->cells, f](std::span<const any_cell> cells) {
    std::vector<any_state> states = ones->at_each(cells);
    std::ranges::transform(states, others->at_each(cells), states.begin(), f);
    return states;
  };
  return lazy_store::derived(first.topology, states_of);
}

/// For a map between whole states. It throws `beyond_bytes` where the result is not a byte.
state_combiner on_bytes(const value_map& f) {
  return [f](any_state one, any_state other) {
    using any_integer = std::array<any_state, sizeof(std::max_align_t)>;
    alignas(std::max_align_t) std::array<any_integer, 3> wide{};
    f.first->widen({&one, 1}, wide[0].data());
    if (f.second != nullptr) f.second->widen({&other, 1}, wide[1].data());
    f.apply(wide[0].data(), wide[1].data(), 1, wide[2].data());
    any_state result = 0;
    narrow_states(*f.result, wide[2].data(), {&result, 1});
    return result;
  };
}

/// Null unless the worlds and the result can all be bytes. A lazy result cannot be known to, unless its type says so.
store_ptr mapped_if_bytes(const world_data& first, const world_data* second, const value_map& f) {
  const bool has_values = first.cells->values() != nullptr || (second != nullptr && second->cells->values() != nullptr);
  if (has_values || !f.result->is_whole()) return nullptr;
  if (f.result->is_always_byte) return mapped_bytes(first, second, on_bytes(f));
  try {
    return stays_listable(first, second, on_bytes(f)) ? mapped_bytes(first, second, on_bytes(f)) : nullptr;
  } catch (const beyond_bytes&) {
    return nullptr;
  }
}

}  // namespace

world_data map_values(const world_data& first, const world_data* second, const value_map& f) {
  std::optional<world_data> other;
  if (second != nullptr) {
    require_same_cells(*first.topology, *second->topology);
    other = world_onto(*second, first.topology);
  }
  if (store_ptr bytes = mapped_if_bytes(first, other ? &*other : nullptr, f))
    return {first.topology, std::move(bytes), first.generation};
  const world_data result{first.topology, mapped_values(first.cells, other ? other->cells : nullptr, f),
                          first.generation};
  return f.result->is_always_byte ? as_bytes(result) : result;
}

world_data flattened(const world_data& world) {
  if (is_listable(world) && !world.cells->state_beyond(2)) return {world.topology, world.cells, world.generation};
  const auto flatten = [](any_state state, any_state /*second*/) { return std::min<any_state>(state, 1); };
  return {world.topology, mapped_bytes(world, nullptr, flatten), world.generation};
}

}  // namespace topolife::detail
