#include "layouts/folding.hpp"

#include "topology/geometry.hpp"

#include <array>
#include <limits>

namespace topolife::detail {
namespace {

folded_axis cut(const lattice& grid, std::size_t axis, coordinate at_most) {
  const coordinate length = grid.axes()[axis].length;
  const coordinate panel = ceil_div(length, at_most);
  const coordinate halo = grid.stencil().reach(axis);
  coordinate pitch = panel + (2 * halo);
  // Rows that start on a vector boundary load faster, which pays for the padding once they are long.
  constexpr coordinate long_row = 64;
  if (axis == 0 && pitch >= long_row) pitch = round_up<coordinate>(pitch, vector_words);
  return {length, ceil_div(length, panel), panel, halo, pitch};
}

}  // namespace

folding plan_folding(const lattice& grid) {
  // fewest[axis][lanes]: the fewest words for the axes from `axis` on, given so many lanes, and the cut that does it.
  struct option {
    double words = 1;
    coordinate panels = 1;
  };
  constexpr auto all_lanes = static_cast<coordinate>(word_bits);
  std::vector<std::array<option, word_bits + 1>> fewest(grid.dimensions() + 1);
  const auto best = [&](std::size_t axis, coordinate lanes) -> option& {
    return fewest[axis][static_cast<std::size_t>(lanes)];
  };
  for (std::size_t axis = grid.dimensions(); axis-- > 0;) {
    for (coordinate lanes = 1; lanes <= all_lanes; ++lanes)
      best(axis, lanes).words = std::numeric_limits<double>::max();
    for (coordinate panels = 1; panels <= all_lanes; ++panels) {
      const auto pitch = static_cast<double>(cut(grid, axis, panels).pitch);
      for (coordinate lanes = panels; lanes <= all_lanes; ++lanes) {
        const double words = pitch * best(axis + 1, lanes / panels).words;
        if (words < best(axis, lanes).words) best(axis, lanes) = {words, panels};
      }
    }
  }

  folding plan{{}, best(0, all_lanes).words};
  for (coordinate lanes = all_lanes; plan.axes.size() < grid.dimensions();) {
    const coordinate panels = best(plan.axes.size(), lanes).panels;
    plan.axes.push_back(cut(grid, plan.axes.size(), panels));
    lanes /= panels;
  }
  return plan;
}

}  // namespace topolife::detail
