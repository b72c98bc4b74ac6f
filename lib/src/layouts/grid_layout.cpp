#include "layouts/grid_layout.hpp"

#include "layouts/flat_layout.hpp"
#include "layouts/folded_layout.hpp"
#include "topology/geometry.hpp"

namespace topolife::detail {

wire grid_layout::parity(circuit& gates) const {
  return gates.constant({-1, 0, 0}, [this] {
    planes odd;
    extend(odd, 2);
    std::vector<any_state> row(static_cast<std::size_t>(length_along(extent_, 0)));
    for_each_row(extent_, [&](any_point cell) {
      const std::size_t slot = index_in(extent_, cell);
      for (any_state& is_odd : row) {
        is_odd = grid_.stencil().is_odd(cell) ? 1 : 0;
        ++cell[0];
      }
      toggle(odd, slot, row);
    });
    return std::move(odd.front());
  });
}

std::shared_ptr<const grid_layout> make_grid_layout(const lattice& grid) {
  // A look costs nothing when folded and about three operations when flat.
  constexpr double flat_penalty = 3;
  const folding plan = plan_folding(grid);
  const double flat_words = (volume(grid.extent().value_or(any_region{})) / word_bits) + vector_words;
  if (is_plain(grid) && plan.words > flat_penalty * flat_words) return std::make_shared<const flat_layout>(grid);
  return std::make_shared<const folded_layout>(grid, plan);
}

}  // namespace topolife::detail
