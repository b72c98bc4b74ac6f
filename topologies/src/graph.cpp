#include <topolife/topologies/graph.hpp>

#include "base/number_lists.hpp"

namespace topolife::detail {

void graph_builder::add(const any_cell& from, const any_cell& to) {
  const cell_index::number first = nodes_.insert(from);
  edges_.emplace_back(first, nodes_.insert(to));
}

any_space graph_builder::finish(topologies::edges_are direction, std::string name) && {
  const number_lists neighbours =
      number_lists(nodes_.size(), edges_, direction == topologies::edges_are::undirected).without_repeats();
  edges_.release();

  link_table links(static_cast<double>(nodes_.size()));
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
