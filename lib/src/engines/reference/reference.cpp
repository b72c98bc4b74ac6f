// The definition of `evolve`. Every other engine is tested against this one, so it does nothing clever.

#include <topolife/space.hpp>

#include "engines/listed_runner.hpp"
#include "engines/readers.hpp"

namespace topolife::detail {
namespace {

/// Every cell of a finite world; otherwise those that differ from the background, and those that read them.
cell_index cells_that_may_change(const cell_listing& now, const topology_ptr& topology) {
  cell_index cells("the reference engine's list of cells");
  if (topology->numbering) {
    for (const any_cell& cell : cells_view<any_cell>(topology->numbering)) cells.insert(cell);
    return cells;
  }
  std::vector<any_cell> readers;
  for (const any_cell& cell : now.cells.cells()) {
    cells.insert(cell);
    readers_of(*topology, cell, readers);
    for (const any_cell& reader : readers) cells.insert(reader);
  }
  return cells;
}

cell_listing next_generation(const cell_listing& now, const bound_rule& rule, std::int64_t generation) {
  const topology_ptr& topology = rule.topology();
  cell_listing next{.background =
                        topology->numbering ? any_state{0} : rule.uniform_after(now.background, {generation})};
  std::vector<any_cell> neighbours;
  std::vector<any_state> around;
  const cell_index candidates = cells_that_may_change(now, topology);
  for (const any_cell& cell : candidates.cells()) {
    topology->neighbours(cell, neighbours);
    require_mutual(*topology, cell, neighbours);
    around.clear();
    for (const any_cell& neighbour : neighbours) around.push_back(now.at(neighbour));
    next.set(cell, rule.next(cell, now.at(cell), around, generation));
  }
  return next;
}

}  // namespace

const engine_interface reference_engine{
    .suits = "the definition",
    .find_obstacle = obstacle_to_enumerating,
    .estimate_cost = [](const world_size& size,
                        const bound_rule& /*rule*/) { return cost_of_listing(size.in_play, size.degree, 3); },
    .start = [](const job& task) -> runner_ptr { return std::make_unique<listed_runner>(task, next_generation); }};

}  // namespace topolife::detail
