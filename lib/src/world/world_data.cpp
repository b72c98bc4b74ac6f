// The operations behind `world`: each checks its arguments, and leaves the rest to the store.
#include <topolife/detail/world_data.hpp>

#include "base/text/message.hpp"
#include "engines/light_cone/lazy_store.hpp"
#include "stores/listed_store.hpp"
#include "stores/packed_store.hpp"
#include "topology/geometry.hpp"
#include "topology/topology_cache.hpp"
#include "world/values/widths.hpp"

namespace topolife::detail {
namespace {

void require_all(const topology_data& topology, std::span<const placed_state> cells) {
  for (const placed_state& one : cells) topology.require(one.cell);
  if (!cells.empty()) topology.cache->note_cell(cells.front().cell);
}

/// The world with just these cells, in whichever store suits the topology.
store_ptr store_of(const topology_ptr& topology, std::span<const placed_state> cells, any_state background) {
  if (topology->numbering && background != 0) {
    const auto fill = [background](const any_cell& /*cell*/) { return background; };
    return packed_store::sampled(topology, {.at = fill})->with(cells);
  }
  if (topology->numbering && is_worth_packing(*topology, cells.size())) {
    return packed_store::blank(topology)->with(cells);
  }
  if (background != 0 && !can_have_background(*topology)) {
    const predicate fill{.at = [background](const any_cell& /*cell*/) { return background; }};
    return lazy_store(topology, std::make_shared<const predicate>(fill)).with(cells);
  }
  return listed_store(topology, {.background = background}).with(cells);
}

}  // namespace

world_data world_from(topology_ptr topology, std::span<const placed_state> cells, any_state background) {
  require_all(*topology, cells);
  store_ptr stored = store_of(topology, cells, background);
  return {std::move(topology), std::move(stored)};
}

world_data world_from(topology_ptr topology, predicate state) {
  store_ptr stored;
  if (topology->numbering) {
    stored = packed_store::sampled(topology, state);
  } else {
    stored = std::make_shared<const lazy_store>(topology, std::make_shared<const predicate>(std::move(state)));
  }
  return {std::move(topology), std::move(stored)};
}

world_data with_cells(const world_data& world, std::span<const placed_state> changes) {
  require_all(*world.topology, changes);
  return {world.topology, world.cells->with(changes), world.generation};
}

world_data with_generation(world_data world, std::int64_t generation) {
  if (!is_in_range(generation)) {
    fail<limit_error>("generation ", generation, " is out of range: generations must stay below 2^62");
  }
  world.generation = generation;
  world.made_by.reset();
  return world;
}

any_state state_at(const world_data& world, const any_cell& cell) {
  return world.topology->contains(cell) ? world.cells->at(cell) : 0;
}

std::vector<any_state> states_at(const world_data& world, std::span<const any_cell> cells) {
  return world.cells->at_any(cells);
}

std::vector<any_state> states_in(const world_data& world, const any_region& window) {
  require_in_range(window.min);
  require_in_range(window.max);
  require_memory(volume(window), "the window");
  return volume(window) == 0 ? std::vector<any_state>{} : world.cells->within(window);
}

std::vector<double> densities_in(const world_data& world, const any_region& window, const any_point& block) {
  require_in_range(window.min);
  require_in_range(window.max);
  block_counts counts(window, block);
  world.cells->count_into(counts);
  std::vector<double> shares = std::move(counts).shares();
  if (is_listable(world) && background_of(world) != 0) {
    for (double& share : shares) share = 1 - share;
  }
  return shares;
}

bool is_listable(const world_data& world) { return world.cells->is_listable(); }

bool same_cells(const world_data& left, const world_data& right) {
  if (left.cells == right.cells) return true;
  const value_store* const values = left.cells->values() != nullptr ? left.cells->values() : right.cells->values();
  if (values == nullptr) return left.cells->equals(*right.cells);
  return widened(left.cells, values->type())
      ->values()
      ->has_same_values(*widened(right.cells, values->type())->values());
}

any_state background_of(const world_data& world) { return world.cells->background(); }

std::int64_t population_of(const world_data& world) { return world.cells->population(); }

std::optional<any_region> bounds_of(const world_data& world) { return world.cells->bounds(); }

void for_each_live(const world_data& world, const cell_visitor& visit) { world.cells->for_each(visit); }

}  // namespace topolife::detail
