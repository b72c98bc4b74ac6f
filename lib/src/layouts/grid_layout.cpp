#include "layouts/grid_layout.hpp"

#include "layouts/flat_layout.hpp"
#include "layouts/folded_layout.hpp"
#include "topology/geometry.hpp"
#include "topology/topology_cache.hpp"

namespace topolife::detail {

namespace {

bool is_better_flat(const lattice& grid, const folding& plan) {
  // A look costs nothing when folded and about three operations when flat. A flat grid with a twisted seam has to be
  // stepped a cell at a time.
  constexpr double always_affordable = 1 << 16;
  const double flat_words = (volume(grid.extent().value_or(any_region{})) / word_bits) + vector_words;
  return plan.words > (is_plain(grid) ? 3 * flat_words : (64 * flat_words) + always_affordable);
}

std::shared_ptr<const grid_layout> lay_out_grid(const lattice& grid, bool may_be_flat, bool is_cut_all_round) {
  const folding plan = plan_folding(grid);
  if (may_be_flat && is_better_flat(grid, plan)) return std::make_shared<const flat_layout>(grid, is_cut_all_round);
  return std::make_shared<const folded_layout>(grid, plan);
}

}  // namespace

std::shared_ptr<const grid_layout> grid_layout_of(const topology_data& topology) {
  return topology.cache->get<const grid_layout>([&topology] { return lay_out_grid(*topology.lattice, true, false); });
}

std::shared_ptr<const grid_layout> lay_out_box(const topology_data& topology, bool is_cut_all_round) {
  const lattice& grid = *topology.lattice;
  return topology.cache->get<const grid_layout>([&] { return lay_out_grid(grid, is_plain(grid), is_cut_all_round); });
}

bool suits_circuits(const topology_data& topology) {
  return is_plain(*topology.lattice) || as_folded(*grid_layout_of(topology)) != nullptr;
}

}  // namespace topolife::detail
