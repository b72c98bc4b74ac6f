#include "windows.hpp"

#include <topolife/questions.hpp>

#include "base/text/message.hpp"
#include "topology/geometry.hpp"

#include <algorithm>

namespace topolife {
namespace detail {
any_region window_around(std::span<const any_world> run, const pictures::style& look) {
  const lattice& grid = access::data(run.front()).topology->require_lattice("a window");
  if (const std::optional<any_region>& asked = look.window) {
    require_window(grid.dimensions(), *asked);
    const any_region inside = overlap(*asked, with_whole_axes(grid, *asked));
    if (volume(inside) == 0) fail("the window from ", asked->min, " to ", asked->max, " misses the grid");
    return inside;
  }
  if (const std::optional<any_region> whole = grid.extent()) return *whole;

  std::optional<any_region> live;
  for (const any_world& w : run) {
    if (!is_listable(access::data(w))) fail("this world's live cells have no end, so a picture of it needs a window");
    if (const std::optional<any_region> box = bounds(w)) include(live, *box);
  }
  any_region window = live.value_or(box_of_size(any_point::filled(grid.dimensions(), 1)));
  for (std::size_t number = 0; number < std::min<std::size_t>(grid.dimensions(), 2); ++number) {
    window.min[number] = std::max(window.min[number] - 1, 1 - coordinate_limit);
    window.max[number] = std::min(window.max[number] + 1, coordinate_limit - 1);
  }
  return with_whole_axes(grid, window);
}

}  // namespace detail

any_region pictures::window_for(const any_world& w) { return detail::window_around({&w, 1}, {}); }

std::vector<double> pictures::densities(const any_world& w, const any_region& window, const any_point& block) {
  detail::require_window(detail::access::data(w).topology->require_lattice("a window").dimensions(), window);
  return detail::densities_in(detail::access::data(w), window, block);
}

}  // namespace topolife
