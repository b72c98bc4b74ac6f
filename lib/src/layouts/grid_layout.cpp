#include "layouts/grid_layout.hpp"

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

}  // namespace topolife::detail
