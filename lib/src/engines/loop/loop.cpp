// The floor: any rule, about as fast as the loop that its author would have written. The loop itself is in the
// installed headers, and is compiled with the rule. This engine lays a world out for it, as a byte or a value for each
// cell, and hands it rows. A finite world is one array, and an endless lattice has a patch for each tile that has life
// in it. On any other endless topology the cost is in finding the cells, and the rule goes over those that have been
// explored.
#include "engines/loop/loop.hpp"

#include "base/arithmetic.hpp"
#include "engines/loop/runners.hpp"
#include "engines/loop/window_stepper.hpp"
#include "engines/sparse/sparse.hpp"
#include "rule/experience.hpp"
#include "stores/listed_store.hpp"
#include "stores/values/value_array.hpp"
#include "topology/topology_cache.hpp"

#include <algorithm>
#include <numeric>

namespace topolife::detail {
namespace {

bool has_rows(const topology_data& topology) {
  const std::optional<lattice>& grid = topology.lattice;
  return topology.numbering || (grid && window_stepper::suits(*grid));
}

estimate loop_cost(const world_size& size, const bound_rule& rule) {
  const topology_data& topology = *size.cells.topology();
  if (!has_rows(topology)) return {std::numeric_limits<double>::max()};
  // A patch fits far more closely round a few cells than a tile does.
  constexpr double area_a_listed_cell = 16;
  const double area = size.cells.is_a<listed_store>() ? area_a_listed_cell * size.busy.cells : size.busy.area;
  const double cells = topology.numbering ? size.in_play : std::max(area, size.reached);
  return {.a_generation = cells * seconds_a_cell_on_loop(rule), .bytes = cells * 3};
}

}  // namespace

void row_timer::give_moment_to_run(row_shape& row, std::int64_t generation) {
  const std::uint64_t first = place_in_draws(*row.cell);
  row.first_draw_place = first % cells_a_group;
  const auto groups = std::span(groups_of_run_).first(ceil_div(row.first_draw_place + row.length, cells_a_group));
  for (std::size_t k = 0; k < groups.size(); ++k) groups[k] = (first + (k * cells_a_group)) / cells_a_group;
  row.time = &moment_for(generation, groups);
}

void show_states(const bound_rule& rule, std::span<const any_state> states, any_state* shown) {
  std::ranges::transform(states, shown, [&seen = rule.looks_of_states()](any_state state) { return seen[state]; });
}

void loop_runner::start_timing() {
  if (!has_values() && rule_->past().wants_timing()) began_ = std::chrono::steady_clock::now();
}

void loop_runner::note_time(double cells) {
  if (!began_ || cells == 0) return;
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - *std::exchange(began_, std::nullopt);
  rule_->past().note_loop(taken.count() / cells);
}

double seconds_a_cell_on_loop(const bound_rule& rule) {
  if (const std::optional<double> timed = rule.past().seconds_a_cell()) return *timed;
  const topology_data& topology = *rule.topology();
  const bool may_be_vectorised = topology.lattice && topology.numbering && !rule.data().is_timed;
  const double degree = topology.lattice ? topology.cache->size_of_stencil(*topology.lattice).neighbours : 0;
  return (may_be_vectorised ? 1e-9 : 6e-9) * std::max(1.0, degree / 8);
}

runner_ptr start_loop(const job& task) {
  const topology_data& topology = *task.start->topology();
  if (topology.numbering) return start_array_loop(task);
  return has_rows(topology) ? start_patch_loop(task) : start_sparse(task);
}

runner_ptr start_loop_on_values(const job& task) {
  if (task.start->is_a<value_array>()) return start_array_loop(task);
  const std::optional<lattice>& grid = task.start->topology()->lattice;
  return grid && window_stepper::suits(*grid) ? start_patch_loop(task) : start_explored_loop(task);
}

const engine_interface loop_engine{.suits = "any rule, inlined in a loop",
                                   .find_obstacle = obstacle_to_enumerating,
                                   .estimate_cost = loop_cost,
                                   .start = start_loop};

}  // namespace topolife::detail
