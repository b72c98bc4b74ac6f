#include <topolife/combine.hpp>
#include <topolife/moves.hpp>

#include "base/text/message.hpp"
#include "engines/light_cone/lazy_store.hpp"
#include "stores/pointwise.hpp"
#include "topology/geometry.hpp"

namespace topolife::detail {
namespace {

/// Whether a list of cells can describe the result. Only a lattice with no edges can have a background that is alive.
bool stays_listable(const world_data& first, const world_data* second, const state_combiner& f) {
  if (!is_listable(first) || (second != nullptr && !is_listable(*second))) return false;
  const topology_data& topology = *first.topology;
  return topology.numbering || (topology.lattice && !has_open_edge(*topology.lattice)) || f(0, 0) == 0;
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

}  // namespace

world_data map_states(const world_data& source, const state_combiner& f) {
  if (stays_listable(source, nullptr, f))
    return {source.topology, pointwise(source.cells, nullptr, f), source.generation};
  const auto edit = [f](const any_cell& /*cell*/, any_state state) { return f(state, 0); };
  return {source.topology, as_lazy(source.cells)->then({.edit = edit}), source.generation};
}

world_data combine_states(const world_data& first, const world_data& second, const state_combiner& f) {
  require_same_cells(*first.topology, *second.topology);
  const world_data other = world_onto(second, first.topology);
  if (stays_listable(first, &other, f))
    return {first.topology, pointwise(first.cells, other.cells, f), first.generation};

  const auto states_of = [ones = first.cells, others = other.cells, f](std::span<const any_cell> cells) {
    std::vector<any_state> states = ones->at_each(cells);
    std::ranges::transform(states, others->at_each(cells), states.begin(), f);
    return states;
  };
  return {first.topology, lazy_store::derived(first.topology, states_of), first.generation};
}

void require_states_below(const world_data& world, int states) {
  if (const std::optional<any_state> stray = world.cells->state_beyond(states)) refuse_narrowing("state", *stray);
}

world_data flattened(const world_data& world) {
  if (is_listable(world) && !world.cells->state_beyond(2)) return {world.topology, world.cells, world.generation};
  return map_states(world, [](any_state state, any_state /*second*/) { return std::min<any_state>(state, 1); });
}

}  // namespace topolife::detail
