// The definition of `evolve`. Every other engine is tested against this one, so it does nothing clever.

#include "engines/reference/reference.hpp"

#include <topolife/space.hpp>

#include "engines/cell_batch.hpp"
#include "engines/endless_space.hpp"
#include "engines/listed_runner.hpp"
#include "engines/readers.hpp"
#include "stores/values/value_list.hpp"

namespace topolife::detail {
namespace {

/// Every cell of a finite world; otherwise those that differ from the background, and those that read them.
cell_index cells_that_may_change(std::span<const any_cell> live, const topology_ptr& topology) {
  cell_index cells("the reference engine's list of cells");
  if (topology->numbering) {
    for (const any_cell& cell : cells_view<any_cell>(topology->numbering)) cells.insert(cell);
    return cells;
  }
  std::vector<any_cell> readers;
  for (const any_cell& cell : live) {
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
  const cell_index candidates = cells_that_may_change(now.cells.cells(), topology);
  for (const any_cell& cell : candidates.cells()) {
    topology->neighbours(cell, neighbours);
    require_mutual(*topology, cell, neighbours);
    around.clear();
    for (const any_cell& neighbour : neighbours) around.push_back(now.at(neighbour));
    next.set(cell, rule.next(cell, now.at(cell), around, generation));
  }
  return next;
}

/// The same, for states that are not bytes.
std::shared_ptr<const value_list> next_generation_of(const value_list& now, const bound_rule& rule,
                                                     std::int64_t generation) {
  const topology_ptr& topology = rule.topology();
  endless_space background(rule, now.usual());
  if (!topology->numbering) background.advance(generation);
  auto next = std::make_shared<value_list>(topology, background.state());

  cell_batch calls(rule);
  std::vector<any_cell> neighbours;
  value_buffer states(now.type());
  value_buffer result(now.type(), 1);
  const cell_index candidates = cells_that_may_change(now.live_cells(), topology);
  for (const any_cell& cell : candidates.cells()) {
    topology->neighbours(cell, neighbours);
    require_mutual(*topology, cell, neighbours);
    states.resize(0);
    states.push_back(now.state_of(cell));
    for (const any_cell& neighbour : neighbours) states.push_back(now.state_of(neighbour));
    calls.step_one(cell, states, generation, result[0]);
    next->set(cell, result[0]);
  }
  return next;
}

class value_reference final : public runner {
 public:
  explicit value_reference(const job& task) : rule_(task.rule), now_(as_value_list(task.start)) {}

  std::int64_t advance(std::int64_t generation, std::int64_t /*at_most*/) override {
    now_ = next_generation_of(*now_, *rule_, generation);
    return 1;
  }

  store_ptr finish() override { return now_; }

 private:
  rule_ptr rule_;
  std::shared_ptr<const value_list> now_;
};

}  // namespace

runner_ptr start_reference_on_values(const job& task) { return std::make_unique<value_reference>(task); }

const engine_interface reference_engine{
    .suits = "the definition",
    .find_obstacle = obstacle_to_enumerating,
    .estimate_cost = [](const world_size& size,
                        const bound_rule& /*rule*/) { return cost_of_listing(size.in_play, size.degree, 3); },
    .start = [](const job& task) -> runner_ptr { return std::make_unique<listed_runner>(task, next_generation); }};

}  // namespace topolife::detail
