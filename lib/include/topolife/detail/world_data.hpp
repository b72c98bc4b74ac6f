#pragma once

#include <topolife/cell.hpp>
#include <topolife/detail/topology_data.hpp>
#include <topolife/engine.hpp>
#include <topolife/soup.hpp>
#include <topolife/state.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace topolife::detail {

class store;

/// How the race between engines has gone on the way to a world, so that a run in many calls is one race. All are
/// seconds.
struct race_record {
  /// By the steady engine, and by the challenger beyond what it earned.
  float spent = 0;
  float wasted = 0;
  /// What the steady engine takes for one generation of each cell that is held.
  float rate = 0;
  /// What the challenger may still waste, if it has the run.
  float lead = 0;
};

/// A world with its types erased: what the engines take and give.
struct world_data {
  topology_ptr topology;
  std::shared_ptr<const store> cells;
  std::int64_t generation = 0;
  std::optional<engine> made_by{};
  race_record race{};
};

struct placed_state {
  any_cell cell;
  any_state state;

  friend bool operator==(const placed_state&, const placed_state&) = default;
};

using placed_states = budgeted_vector<placed_state>;

/// A state given as a function.
struct predicate {
  std::function<any_state(const any_cell&)> at;
  /// Optional, and faster: the states of a lattice's cells from a point rightward.
  std::function<void(const any_point&, std::span<any_state>)> along_row{};
  /// Optional, where many cells cost far less together than one by one.
  std::function<std::vector<any_state>(std::span<const any_cell>)> at_each{};
};

using cell_visitor = std::function<void(const any_cell&, any_state)>;

world_data world_from(topology_ptr topology, std::span<const placed_state> cells, any_state background = 0);
world_data world_from(topology_ptr topology, predicate state);
world_data world_near_origin(topology_ptr topology, std::int64_t radius, const predicate& state);
world_data with_cells(const world_data& world, std::span<const placed_state> changes);
world_data with_generation(world_data world, std::int64_t generation);

/// Every state but empty becomes 1.
world_data flattened(const world_data& world);

any_state state_at(const world_data& world, const any_cell& cell);
std::vector<any_state> states_at(const world_data& world, std::span<const any_cell> cells);

/// The states in a box, in reading order.
std::vector<any_state> states_in(const world_data& world, const any_region& window);

/// The share of cells that are not empty in each block of a box, in reading order.
std::vector<double> densities_in(const world_data& world, const any_region& window, const any_point& block);

/// False where no list of cells describes the world, as for a predicate on the plane.
bool is_listable(const world_data& world);

bool same_cells(const world_data& left, const world_data& right);
any_state background_of(const world_data& world);
std::int64_t population_of(const world_data& world);
std::int64_t population_of(const world_data& world, any_state state);

using state_counts = std::array<std::int64_t, max_states>;
state_counts histogram_of(const world_data& world);

std::uint64_t hash_of(const world_data& world);
std::optional<any_region> bounds_of(const world_data& world);

/// Visits the cells that differ from the background, in the order of `live_cells`.
void for_each_live(const world_data& world, const cell_visitor& visit);

template <lattice_point Point, std::regular_invocable<const Point&> Function>
void sample_row(const Function& function, Point cell, std::span<any_state> row) {
  for (any_state& state : row) {
    state = erase_state(function(std::as_const(cell)));
    ++cell[0];
  }
}

template <regular_cell Cell, std::regular_invocable<const Cell&> Function>
predicate erase_predicate(Function function) {
  const auto shared = std::make_shared<const Function>(std::move(function));
  predicate erased{.at = [shared](const any_cell& cell) { return erase_state((*shared)(cell.get<Cell>())); }};
  if constexpr (std::same_as<Function, soup> || std::same_as<Function, mixed_soup>) {
    erased.along_row = [shared](const any_point& start, std::span<any_state> row) { sample_soup(*shared, start, row); };
  } else if constexpr (lattice_point<Cell>) {
    erased.along_row = [shared](const any_point& start, std::span<any_state> row) {
      sample_row(*shared, static_cast<Cell>(start), row);
    };
  }
  return erased;
}

}  // namespace topolife::detail
