// Any finite topology, numbered once. A rule that has a table runs on bit planes: by sliding them where the links are
// regular, and by gathering where they are not. Any other rule is left to the loop, and so is a network with hubs.
#include "engines/graph/steppers.hpp"
#include "engines/loop/loop.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

std::shared_ptr<const stepper> make_stepper(const topology_ptr& topology, const graph_ptr& graph) {
  if (graph_layout_of(*topology)->regularity()) return make_sliding_stepper(topology, graph);
  return make_gathering_stepper(topology, *graph);
}

obstacle graph_obstacle(const store& cells, const bound_rule& /*rule*/, interval /*run*/) {
  return cells.topology()->numbering ? "" : "the topology does not list its cells";
}

bool suits_bit_planes(const topology_data& topology) {
  // Shuffles gather neighbours that lie close together, and those of a hub lie everywhere.
  constexpr std::size_t degree_of_hub = 32;
  const link_table* const links = topology.numbering ? topology.numbering->links() : nullptr;
  if (links == nullptr || links->highest_degree() > most_gathered_neighbours) return false;
  return links->highest_degree() < degree_of_hub || graph_layout_of(topology)->regularity();
}

/// Gathering takes a pass over the links for each count, where calling takes one in all.
bool can_answer(const topology_data& topology, const decision_graph& graph) {
  constexpr std::ptrdiff_t most_gathered_counts = 6;
  return suits_bit_planes(topology) &&
         (std::ranges::count(graph.questions, question::kind::count, &question::what) <= most_gathered_counts ||
          graph_layout_of(topology)->regularity());
}

obstacle graph_drawback(const bound_rule& rule, interval /*run*/) {
  if (rule.topology()->lattice) return "a lattice has no table of links";
  if (!suits_bit_planes(*rule.topology())) return "the network has hubs";
  if (obstacle problem = obstacle_to_circuit(rule); !problem.empty() || !rule.graph()) return problem;
  return can_answer(*rule.topology(), *rule.graph()) ? "" : "the rule counts too many states";
}

runner_ptr start_graph(const job& task) {
  const bool has_circuit = graph_drawback(*task.rule, task.run).empty() && task.rule->graph();
  return has_circuit ? start_packed(task, make_stepper) : start_loop(task);
}

estimate graph_cost(const world_size& size, const bound_rule& rule) {
  const decision_graph* const graph = rule.graph_so_far();
  const double for_draws = graph != nullptr ? seconds_for_draws(*rule.topology(), *graph) : 0;
  return {size.in_play * (2e-11 + for_draws), size.in_play / 2};
}

}  // namespace

const engine_interface graph_engine{.suits = "a finite topology",
                                    .find_obstacle = graph_obstacle,
                                    .estimate_cost = graph_cost,
                                    .start = start_graph,
                                    .can_answer = can_answer,
                                    .find_drawback = graph_drawback};

}  // namespace topolife::detail
