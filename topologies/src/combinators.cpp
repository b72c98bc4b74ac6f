#include <topolife/detail/ball.hpp>
#include <topolife/topologies/combinators.hpp>
#include <topolife/topologies/stencils.hpp>

#include "base/text/message.hpp"

#include <cmath>

namespace topolife::detail {

link_knowledge knowledge_of(const any_space& where) {
  const topology_data& topology = *access::data(where);
  const bool lists_each_link = !topology.has_weights() && (topology.lattice || topology.numbering);
  return {topology.has_weights(), where.knows_readers(), lists_each_link || topology.weighted_readers};
}

bool is_far_from_ends(const topology_data& topology, std::span<const coordinate> cell) {
  const lattice& grid = *topology.lattice;
  if (!grid.stencil().measure()) return false;  // Finding its reach would cost more than this saves.
  const any_point reach = any_point::filled(cell.size(), grid.stencil().reach(0));
  return grid.contains(any_point(cell) - reach) && grid.contains(any_point(cell) + reach);
}

void find_links(const topology_data& topology, const any_cell& cell, bool is_backward, std::vector<any_cell>& others,
                std::vector<double>& weights) {
  topology.require(cell);
  weights.clear();
  if (!is_backward) {
    topology.links_of(cell, others, weights);
  } else if (topology.weighted_readers) {
    topology.weighted_readers(cell, others, weights);
  } else {
    topology.presumed_readers()(cell, others);
  }
  weights.resize(others.size(), 1);
}

void find_links_within(const topology_data& topology, const any_cell& centre, int radius, bool is_backward,
                       std::vector<any_cell>& others, std::vector<double>& weights) {
  const auto is_lighter = [](double one, double other) {
    return std::pair(std::abs(one), one) < std::pair(std::abs(other), other);
  };
  cell_index met("the cells within the radius");
  met.insert(centre);
  std::vector<double> products{1};
  std::size_t first_further = 0;  // Than the cell that is being explored.
  const auto explore = [&](std::size_t from) {
    if (from == first_further) first_further = met.size();
    find_links(topology, met[from], is_backward, others, weights);
    for (std::size_t place = 0; place < others.size(); ++place) {
      const std::size_t to = met.insert(others[place]);
      const double product = products[from] * weights[place];
      if (to == products.size()) products.push_back(product);
      if (to >= first_further) products[to] = std::max(products[to], product, is_lighter);
    }
  };
  walk_outward(met, 0, explore, radius);
  others.assign(met.cells().begin() + 1, met.cells().end());
  weights.assign(products.begin() + 1, products.end());
}

any_space points_in(const any_region& box) {
  std::vector<axis> axes;
  axes.reserve(box.min.size());
  for (std::size_t number = 0; number < box.min.size(); ++number) {
    axes.push_back(axis::open(box.max[number] - box.min[number] + 1).from(box.min[number]));
  }
  return any_space(lattice(axes, topologies::von_neumann));
}

void require_radius(int radius) {
  if (radius < 1) fail("the radius must be at least 1, not ", radius);
}

}  // namespace topolife::detail
