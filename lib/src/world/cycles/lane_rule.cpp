#include "world/cycles/lane_rule.hpp"

#include "engines/dense/by_place.hpp"
#include "world/cycles/lane_stepper.hpp"
#include "world/running/learning.hpp"

#include <algorithm>
#include <limits>

namespace topolife::detail {
namespace {

graph_ptr learnt_from_soups(const rule_ptr& rule, const soup_batch& batch) {
  constexpr std::size_t most_soups = 8;
  const interval run{0, std::min<std::int64_t>(batch.limit, 64)};
  const engine_interface& lift = rule->topology()->lattice ? dense_engine : graph_engine;
  std::unique_ptr<lesson> learnt;
  try {
    for (std::size_t number = 0; number < std::min(batch.soups, most_soups); ++number) {
      const store_ptr cells = soup_in_batch(rule->topology(), batch, number).cells;
      if (!learnt) learnt = first_lesson(*cells, *rule, run, std::numeric_limits<double>::infinity());
      if (!learnt) return nullptr;
      const runner_ptr learner = start_learning(*learnt, lift, {cells, rule, 1, run});
      for (std::int64_t done = 0; done < run.steps;) done += learner->advance(done, run.steps - done);
    }
  } catch (const cannot_learn&) {
    return nullptr;
  }
  return learnt ? learnt->learner.graph(learnt->graph->states) : nullptr;
}

rule_ptr with_graph(const rule_ptr& rule, const soup_batch& batch) {
  if (rule->graph()) return rule;
  graph_ptr graph;
  if (rule->is_learnt_by_running() && !rule->topology()->has_weights()) graph = learnt_from_soups(rule, batch);
  if (rule->topology()->lattice && has_classes_to_find(*rule)) graph = graph_by_place(*rule);
  return graph ? std::make_shared<const bound_rule>(*rule, tabulation{graph}) : nullptr;
}

}  // namespace

rule_ptr rule_for_lanes(const rule_ptr& rule, const soup_batch& batch) {
  constexpr std::int64_t longest_period = 1024;
  rule_ptr ready = lane_stepper::suits(*rule->topology()) ? with_graph(rule, batch) : nullptr;
  return ready && ready->period() != 0 && ready->period() <= longest_period ? ready : nullptr;
}

world_data soup_in_batch(const topology_ptr& topology, const soup_batch& batch, std::size_t number) {
  return world_from(topology, erase_predicate<any_cell>(soup(batch.density, batch.first_seed + number)));
}

}  // namespace topolife::detail
