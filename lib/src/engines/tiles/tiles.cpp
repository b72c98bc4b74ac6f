#include "engines/tiles/tiles.hpp"

#include "engines/dense/dense_box.hpp"
#include "engines/tiles/block_phases.hpp"
#include "stores/array_store.hpp"
#include "stores/packed_store.hpp"
#include "stores/tiled_store.hpp"
#include "topology/geometry.hpp"

namespace topolife::detail {

namespace {

/// A block does not know whether a neighbour is there.
bool can_border(const lattice& grid, const decision_graph& graph) {
  return suits_bordered_tiles(grid) && block_phases::under(grid, graph) &&
         !(graph.asks_presence() && has_open_edge(grid));
}

/// Nearly every tile would be near an edge.
bool is_narrow(const lattice& grid) {
  return std::ranges::any_of(
      grid.axes(), [](const axis& along) { return along.ends != gluing::unbounded && along.length < 4 * tile_width; });
}

bool prefers_borders(const lattice& grid, const bound_rule& rule) {
  const bool prefers_boxes = is_narrow(grid) && dense_box::obstacle_in(grid).empty();
  return !prefers_boxes && can_border(grid, *rule.graph());
}

obstacle tiles_obstacle(const store& cells, const bound_rule& rule, interval run) {
  const std::optional<lattice>& grid = cells.topology()->lattice;
  if (!grid) return "the topology is not a lattice";
  if (obstacle problem = obstacle_to_listing(cells, rule, run); !problem.empty()) return problem;
  if (obstacle problem = obstacle_to_circuit(rule); !problem.empty()) return problem;
  const obstacle to_boxes = dense_box::obstacle_in(*grid);
  return to_boxes.empty() || (!rule.is_learnt_by_running() && can_border(*grid, *rule.graph())) ? "" : to_boxes;
}

runner_ptr start_tiles(const job& task) {
  const lattice& grid = task.start->topology()->require_lattice("the tiles engine");
  return prefers_borders(grid, *task.rule) ? start_bordered_tiles(task) : start_clustered_tiles(task);
}

}  // namespace

std::unique_ptr<open_runner> start_open_tiles(const job& task) {
  const bound_rule& rule = *task.rule;
  const bool is_possible = !rule.is_learnt_by_running() && tiles_obstacle(*task.start, rule, task.run).empty() &&
                           prefers_borders(*rule.topology()->lattice, rule);
  return is_possible ? start_bordered_tiles(task) : nullptr;
}

estimate tiles_cost(const world_size& size) {
  constexpr double seconds_a_cell = 2.5e-11;
  constexpr double steps_to_start = 50;
  constexpr double steps_to_convert = 200;
  const double area = std::max(size.busy.area, size.reached);
  const double held = std::max(size.held, area);
  const bool must_convert = !size.cells.is_a<tiled_store>();
  // However little of it is changing, a packed world has to be gone through whole.
  const double unpacked =
      size.cells.is_a<packed_store>() || size.cells.is_a<array_store>() ? size.cells.cells_held() : 0;
  return {.a_generation = area * seconds_a_cell,
          .bytes = held / 4,
          .start_up = seconds_a_cell * ((held * steps_to_start) + (unpacked * steps_to_convert)),
          .conversion = must_convert ? size.held * seconds_a_cell * steps_to_convert : 0};
}

const engine_interface tiles_engine{
    .suits = "few live cells on a lattice, or finitely many on an unbounded one (a long run may also try hashlife)",
    .find_obstacle = tiles_obstacle,
    .estimate_cost =
        [](const world_size& size, const bound_rule& rule) {
          return allowing_for_circuit(tiles_cost(size), size.busy.area, rule);
        },
    .start = start_tiles,
    .can_answer = [](const topology_data& topology,
                     const decision_graph& /*graph*/) { return topology.lattice.has_value(); },
    .skips_empty_space = true};

}  // namespace topolife::detail
