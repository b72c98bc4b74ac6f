#include "engines/runner.hpp"

#include "stores/listed_store.hpp"
#include "topology/topology_cache.hpp"

namespace topolife::detail {

activity scattered(double cells, const topology_data& topology) {
  constexpr double area_a_cell = 64;
  const double area = cells * area_a_cell;
  return {cells, topology.numbering ? std::min(area, static_cast<double>(topology.numbering->slots())) : area};
}

estimate allowing_for_circuit(estimate for_life, const bound_rule& rule) {
  constexpr double entries_as_costly_as_life = 45;
  constexpr double seconds_to_compile_one = 1.8e-6;
  const auto entries = static_cast<double>(rule.known_size());
  for_life.a_generation *= std::max(1.0, entries / entries_as_costly_as_life);
  for_life.start_up += entries * seconds_to_compile_one;
  return for_life;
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
