#include <topolife/topologies/graph.hpp>

#include "base/cells/number_lists.hpp"
#include "base/text/message.hpp"

namespace topolife::detail {

void refuse_unlisted_node(const any_cell& node) {
  fail("an edge names the node ", node, ", which is not among the graph's nodes");
}

any_space graph_builder::finish(topologies::edges_are direction, std::string name) && {
  const std::size_t count = nodes_.size() + integers_.size();
  const number_lists neighbours =
      number_lists(count, edges_, direction == topologies::edges_are::undirected).without_repeats();
  const std::size_t most_links = edges_.size() * (direction == topologies::edges_are::undirected ? 2 : 1);
  edges_.release();

  link_table links(static_cast<double>(count));
  links.reserve(most_links);
  std::vector<link_table::step> steps;
  for (int node = 0; std::cmp_less(node, count); ++node) {
    steps.resize(neighbours[node].size());
    std::ranges::transform(neighbours[node], steps.begin(), [node](int other) { return other - node; });
    links.record(static_cast<std::size_t>(node), steps);
  }
  topology_data data;
  data.name = std::move(name);
  data.restrict_to(integers_.size() > 0 ? number_in_order(std::move(integers_), std::move(links))
                                        : number_in_order(std::move(nodes_), std::move(links)));
  return access::face<any_space>(std::make_shared<const topology_data>(std::move(data)));
}

}  // namespace topolife::detail
