#include "layouts/grid_layouts.hpp"

#include "topology/geometry.hpp"
#include "topology/topology_cache.hpp"

namespace topolife::detail {

namespace {

grid_layout_ptr lay_out_grid(const lattice& grid) {
  // A look costs nothing when folded and about three operations when flat.
  constexpr double flat_penalty = 3;
  const folding plan = plan_folding(grid);
  const double flat_words = (volume(grid.extent().value_or(any_region{})) / word_bits) + vector_words;
  if (is_plain(grid) && plan.words > flat_penalty * flat_words) {
    return std::make_shared<grid_layout_ptr::element_type>(std::in_place_type<flat_layout>, grid);
  }
  return std::make_shared<grid_layout_ptr::element_type>(std::in_place_type<folded_layout>, grid, plan);
}

}  // namespace

grid_layout_ptr grid_layout_of(const topology_data& topology) {
  return topology.cache->get<grid_layout_ptr::element_type>([&topology] { return lay_out_grid(*topology.lattice); });
}

std::shared_ptr<const grid_layout> any_layout(const grid_layout_ptr& places) {
  return {places, std::visit([](const grid_layout& one) { return &one; }, *places)};
}

}  // namespace topolife::detail
