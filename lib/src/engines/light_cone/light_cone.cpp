// Any predicate on any topology. A cell's state n steps on depends only on the cells within n links of it. Those are
// found once, breadth first, so the cells within each distance are a prefix of the list:
//
//     generation 0   [ asked | 1 link | 2 links | 3 links ]    sampled from the predicate
//     generation 1   [ asked | 1 link | 2 links ]
//     generation 2   [ asked | 1 link ]
//     generation 3   [ asked ]
//
// Each generation is then one loop over a shorter prefix. No cell of a generation is computed twice, nothing recurses,
// and memory follows the base of the cone rather than its volume.
#include "engines/light_cone/light_cone.hpp"

#include <topolife/detail/ball.hpp>
#include <topolife/space.hpp>

#include "engines/light_cone/cone.hpp"
#include "engines/light_cone/lazy_store.hpp"
#include "engines/readers.hpp"
#include "stores/listed_store.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

std::vector<any_state> step(const cone& cells, std::span<const any_cell> needed, const std::vector<any_state>& now,
                            const bound_rule& rule, std::int64_t generation) {
  std::vector<any_state> next(needed.size());
  std::vector<any_state> around;
  for (std::size_t index = 0; index < needed.size(); ++index) {
    const std::span<const cell_index::number> links = cells.links_of(index);
    around.resize(links.size());
    std::ranges::transform(links, around.begin(), [&now](std::size_t other) { return now[other]; });
    next[index] = rule.next(needed[index], now[index], around, generation, cells.weights_of(index));
  }
  return next;
}

/// Where another engine would give a world that can be counted and compared, this one must too.
store_ptr advance_and_list(const store_ptr& start, const rule_ptr& rule, interval run) {
  const store_ptr lazy = as_lazy(start)->then({.rule = rule, .run = run});
  const any_state background = start->topology()->numbering ? 0 : rule->uniform_after(start->background(), run);
  const budgeted_vector<any_cell> cells = cells_in_reach(*start, run.steps);
  const std::vector<any_state> states = lazy->at_each(cells);
  cell_listing listing{.background = background};
  for (std::size_t index = 0; index < cells.size(); ++index) listing.set(cells[index], states[index]);
  return std::make_shared<const listed_store>(start->topology(), std::move(listing));
}

class lazy_runner final : public runner {
 public:
  explicit lazy_runner(const job& task) : rule_(task.rule), now_(task.start) {}

  std::int64_t advance(std::int64_t generation, std::int64_t at_most) override {
    if (!obstacle_to_enumerating(*now_, *rule_, {generation, at_most}).empty()) {
      now_ = as_lazy(now_)->then({.rule = rule_, .run = {generation, at_most}});
      return at_most;
    }
    // A few generations at a time, so that a run which is stopped has something to show.
    const std::int64_t steps = std::min<std::int64_t>(at_most, 8);
    now_ = advance_and_list(now_, rule_, {generation, steps});
    return steps;
  }
  store_ptr finish() override { return now_; }

 private:
  rule_ptr rule_;
  store_ptr now_;
};

}  // namespace

budgeted_vector<any_cell> cells_in_reach(const store& start, std::int64_t steps) {
  const topology_data& topology = *start.topology();
  if (topology.numbering) return erase_cells<any_cell>(cells_view<any_cell>(topology.numbering));
  budgeted_vector<any_cell> live(for_light_cone);
  start.for_each([&live](const any_cell& cell, any_state /*state*/) { live.push_back(cell); });
  const auto readers = [&](const any_cell& cell, std::vector<any_cell>& out) { readers_of(topology, cell, out); };
  return erase_cells<any_cell>(ball_around(readers, live, {steps}).cells());
}

std::vector<any_state> trace_light_cone(const topology_data& topology, const predicate& start,
                                        std::span<const episode> episodes, std::span<const any_cell> cells) {
  std::int64_t remaining = total_steps(episodes);
  const cone base(topology, cells, remaining);

  std::vector<any_state> states = sample_cells(start, base.within(remaining));
  for (const episode& one : episodes) {
    if (one.edit) std::ranges::transform(base.within(remaining), states, states.begin(), std::cref(one.edit));
    if (one.rule && !states.empty()) one.rule->require_state(std::ranges::max(states));
    for (std::int64_t done = 0; done < one.run.steps; ++done)
      states = step(base, base.within(--remaining), states, *one.rule, one.run.first + done);
  }

  std::vector<any_state> answers(cells.size());
  std::ranges::transform(cells, answers.begin(), [&](const any_cell& cell) { return states[base.index_of(cell)]; });
  return answers;
}

const engine_interface light_cone_engine{
    .suits = "cells are computed when they are asked for",
    .find_obstacle = [](const store& /*cells*/, const bound_rule& /*rule*/, interval /*run*/) { return obstacle{}; },
    .estimate_cost = [](const world_size& size,
                        const bound_rule& /*rule*/) { return cost_of_listing(size.in_play, size.degree, 2); },
    .start = [](const job& task) -> runner_ptr { return std::make_unique<lazy_runner>(task); }};

}  // namespace topolife::detail
