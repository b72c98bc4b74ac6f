// Any finite topology, numbered once. A rule that has a table runs on bit planes: by sliding them where the links are
// regular, and by gathering where they are not. Any other rule is called, and so is one on a network with hubs.
#include "engines/calling.hpp"
#include "engines/graph/steppers.hpp"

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
  const link_table* const links = topology.numbering->links();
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

runner_ptr start_graph(const job& task) {
  const topology_data& topology = *task.start->topology();
  const bool has_circuit =
      suits_bit_planes(topology) && task.rule->graph() && can_answer(topology, *task.rule->graph());
  return has_circuit ? start_packed(task, make_stepper) : start_calling(task);
}

/// A lattice has no table of links, so there the rule is always called.
estimate graph_cost(const world_size& size, const bound_rule& /*rule*/) {
  const double count = size.in_play;
  return size.cells.topology()->lattice ? estimate{count * 1e-9, count * 3} : estimate{count * 2e-11, count / 2};
}

}  // namespace

extern const engine_interface graph_engine{"a finite topology", graph_obstacle, graph_cost, start_graph, can_answer};

}  // namespace topolife::detail
