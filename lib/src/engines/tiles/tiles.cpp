#include "engines/tiles/tiles.hpp"

#include "engines/dense/dense_box.hpp"
#include "engines/tiles/block_stepper.hpp"
#include "stores/tiled_store.hpp"

namespace topolife::detail {

namespace {

obstacle tiles_obstacle(const store& cells, const bound_rule& rule, interval run) {
  const std::optional<lattice>& grid = cells.topology()->lattice;
  if (!grid) return "the topology is not a lattice";
  if (cells.topology()->numbering) return "the lattice is bounded";
  if (obstacle problem = dense_box::obstacle_in(*grid); !problem.empty()) return problem;
  if (obstacle problem = obstacle_to_listing(cells, rule, run); !problem.empty()) return problem;
  return obstacle_to_circuit(rule);
}

runner_ptr start_tiles(const job& task) {
  const lattice& grid = task.start->topology()->require_lattice("the tiles engine");
  return suits_bordered_tiles(grid) && block_stepper::suits(grid, *task.rule->tabulated().table)
             ? start_bordered_tiles(task)
             : start_clustered_tiles(task);
}

estimate tiles_cost(const world_size& size) {
  constexpr double steps_to_convert = 500;
  const double a_generation = size.held * 1e-11;
  const bool must_convert = !size.cells.topology()->numbering && size.cells.held_as<tiled_store>() == nullptr;
  return {a_generation, size.held / 4, must_convert ? a_generation * steps_to_convert : 0};
}

}  // namespace

const engine_interface tiles_engine{"finitely many live cells on an unbounded lattice (a long run also tries hashlife)",
                                    tiles_obstacle,
                                    tiles_cost,
                                    start_tiles,
                                    runs_every_tree,
                                    true};

}  // namespace topolife::detail
