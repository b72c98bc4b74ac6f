#include "engines/runner.hpp"

#include "stores/listed_store.hpp"
#include "topology/topology_cache.hpp"

namespace topolife::detail {

activity scattered(double cells, const topology_data& topology) {
  constexpr double area_a_cell = 64;
  const double area = cells * area_a_cell;
  return {cells, topology.numbering ? std::min(area, static_cast<double>(topology.numbering->slots())) : area};
}

world_size size_of(const store& cells) {
  const topology_data& topology = *cells.topology();
  const double held = cells.cells_held();
  world_size size{cells, held, topology.numbering ? static_cast<double>(topology.numbering->slots()) : held,
                  cells.held_as<listed_store>() != nullptr ? scattered(held, topology) : activity{held, held}};
  if (topology.lattice) {
    const stencil_size& around = topology.cache->size_of_stencil(*topology.lattice);
    size.degree = around.neighbours;
    size.reached = around.box;
  }
  return size;
}

}  // namespace topolife::detail
