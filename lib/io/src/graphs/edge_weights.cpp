#include "graphs/edge_weights.hpp"

namespace topolife::detail {

double edge_weights::insert(int from, int to, double weight) {
  const std::pair link(from, to);
  const auto is_wanted = [&](std::size_t number) { return links_[number] == link; };
  return weights_[index_.find_or_add(hash_index::shorten(cell_hash(link)), is_wanted, [&] {
    links_.push_back(link);
    weights_.push_back(weight);
  })];
}

any_space edge_weights::given_to(const any_space& graph) const {
  const topology_data& plain = *access::data(graph);
  topology_data data;
  data.name = plain.name;
  data.weighted_neighbours = [&](const any_cell& cell, std::vector<any_cell>& others, std::vector<double>& weights) {
    plain.neighbours(cell, others);
    weights.clear();
    const std::size_t from = plain.numbering->slot_of(cell).value();
    for (const link_table::step step : plain.numbering->links()->steps_from(from)) {
      const std::pair link(static_cast<int>(from), static_cast<int>(link_table::follow(from, step)));
      const auto is_wanted = [&](std::size_t number) { return links_[number] == link; };
      weights.push_back(weights_[index_.find(hash_index::shorten(cell_hash(link)), is_wanted).value()]);
    }
  };
  data.restrict_with_weights_to(plain.numbering);
  data.declared_weighted_neighbours = nullptr;  // It would outlive what it refers to.
  return access::face<any_space>(std::make_shared<const topology_data>(std::move(data)));
}

}  // namespace topolife::detail
