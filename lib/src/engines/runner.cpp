#include "engines/runner.hpp"

#include "engines/cell_draws.hpp"
#include "stores/listed_store.hpp"
#include "topology/topology_cache.hpp"

#include <set>

namespace topolife::detail {

activity scattered(double cells, const topology_data& topology) {
  constexpr double area_a_cell = 64;
  const double area = cells * area_a_cell;
  return {cells, topology.numbering ? std::min(area, static_cast<double>(topology.numbering->slots())) : area};
}

double seconds_for_draws(const topology_data& topology, const decision_graph& graph) {
  std::set<std::pair<std::uint64_t, std::size_t>> draws;
  double thresholds = 0;
  for (const question& asked : graph.questions) {
    if (asked.what != question::kind::chance) continue;
    draws.emplace(asked.seed, asked.subject);
    ++thresholds;
  }
  if (draws.empty() || topology.lattice) return thresholds * 1e-10;

  // Only points in a row, and integers, are drawn for a group at a time.
  const cell_type* const type = topology.cell;
  const bool has_groups = type != nullptr && (type->dimensions > 0 || type->is_integer);
  double a_draw = is_shuffled(topology) ? 1e-9 : 0;
  if (!has_groups) a_draw += 5e-8;
  return (thresholds * 2.5e-10) + (static_cast<double>(draws.size()) * a_draw);
}

estimate allowing_for_circuit(estimate for_life, double cells, const bound_rule& rule) {
  constexpr double entries_as_costly_as_life = 45;
  constexpr double seconds_to_compile_one = 1.8e-6;
  const auto entries = static_cast<double>(rule.data().size_of_graphs);
  for_life.a_generation *= std::max(1.0, entries / entries_as_costly_as_life);
  for_life.start_up += entries * seconds_to_compile_one;
  if (const decision_graph* const graph = rule.graph_so_far())
    for_life.a_generation += cells * seconds_for_draws(*rule.topology(), *graph);
  return for_life;
}

world_size size_of(const store& cells) {
  const topology_data& topology = *cells.topology();
  const double held = cells.cells_held();
  world_size size{cells, held, topology.numbering ? static_cast<double>(topology.numbering->slots()) : held,
                  cells.is_a<listed_store>() ? scattered(held, topology) : activity{held, held}};
  if (topology.lattice) {
    const stencil_size& around = topology.cache->size_of_stencil(*topology.lattice);
    size.degree = around.neighbours;
    size.reached = around.box;
  }
  return size;
}

}  // namespace topolife::detail
