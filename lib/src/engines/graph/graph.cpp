// Any finite topology, numbered once. A rule that has a table runs on bit planes: by sliding them where the links are
// regular, and by gathering where they are not. Any other rule is called, and so is one on a network with hubs.
#include "engines/calling.hpp"
#include "engines/graph/steppers.hpp"

#include <set>

namespace topolife::detail {
namespace {

std::shared_ptr<const stepper> make_stepper(const topology_ptr& topology, const table_ptr& table) {
  if (graph_layout_of(*topology)->regularity()) return make_sliding_stepper(topology, table);
  return make_gathering_stepper(topology, *table);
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
bool suits_tree(const topology_data& topology, const rule_tree& tree) {
  constexpr std::size_t most_gathered_counts = 6;
  std::set<question> counts;
  for (const rule_tree::node& one : tree.nodes) {
    if (one.asked.what == question::kind::count) counts.insert(one.asked);
  }
  return suits_bit_planes(topology) &&
         (counts.size() <= most_gathered_counts || graph_layout_of(topology)->regularity());
}

runner_ptr start_graph(const job& task) {
  const topology_data& topology = *task.start->topology();
  const rule_table* const table = suits_bit_planes(topology) ? task.rule->tabulated().table.get() : nullptr;
  const bool has_circuit = table != nullptr && (!table->tree || suits_tree(topology, *table->tree));
  return has_circuit ? start_packed(task, make_stepper) : start_calling(task);
}

/// A lattice has no table of links, so there the rule is always called.
estimate graph_cost(const world_size& size) {
  const double count = size.in_play;
  return size.cells.topology()->lattice ? estimate{count * 1e-9, count * 3} : estimate{count * 2e-11, count / 2};
}

}  // namespace

extern const engine_interface graph_engine{"a finite topology", graph_obstacle, graph_cost, start_graph, suits_tree};

}  // namespace topolife::detail
