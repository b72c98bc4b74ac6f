#include <topolife/topologies/graph.hpp>

#include "base/number_lists.hpp"

namespace topolife::detail {

bool graph_builder::make_room_for(std::size_t value) {
  constexpr std::size_t always = 1 << 12;
  if (value >= always + (16 * nodes_.size())) return false;
  by_value_.resize(2 * (value + 1), unnumbered);
  return true;
}

any_space graph_builder::finish(topologies::edges_are direction, std::string name) && {
  const number_lists neighbours =
      number_lists(nodes_.size(), edges_, direction == topologies::edges_are::undirected).without_repeats();
  const std::size_t most_links = edges_.size() * (direction == topologies::edges_are::undirected ? 2 : 1);
  edges_.release();
  by_value_.release();

  link_table links(static_cast<double>(nodes_.size()));
  links.reserve(most_links);
  std::vector<link_table::step> steps;
  for (int node = 0; std::cmp_less(node, nodes_.size()); ++node) {
    steps.clear();
    for (const int other : neighbours[node]) steps.push_back(other - node);
    links.record(static_cast<std::size_t>(node), steps);
  }
  topology_data data;
  data.name = std::move(name);
  data.restrict_to(number_in_order(std::move(nodes_), std::move(links)));
  return access::face<any_space>(std::make_shared<const topology_data>(std::move(data)));
}

}  // namespace topolife::detail
