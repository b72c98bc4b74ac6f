#include "windows.hpp"

#include <topolife/census.hpp>

#include "base/message.hpp"

#include <algorithm>

namespace topolife {
namespace detail {
namespace {

any_region clipped(const any_region& window, const lattice& grid) {
  any_region inside = window;
  for (std::size_t number = 0; number < grid.dimensions(); ++number) {
    const axis& along = grid.axes()[number];
    if (along.ends == gluing::unbounded) continue;
    inside.min[number] = std::max(window.min[number], along.origin);
    inside.max[number] = std::min(window.max[number], along.origin + along.length - 1);
    if (inside.min[number] > inside.max[number])
      fail("the window from ", window.min, " to ", window.max, " misses the grid");
  }
  return inside;
}

}  // namespace

void require_window(const any_world& w, const any_region& window) {
  const std::size_t dimensions = access::data(w).topology->require_lattice("a window").dimensions();
  if (window.min.size() != dimensions || window.max.size() != dimensions) {
    fail("the window needs ", counted(static_cast<long long>(dimensions), "coordinate"), " at each corner");
  }
  for (std::size_t axis = 0; axis < dimensions; ++axis) {
    if (window.min[axis] > window.max[axis]) fail("the window from ", window.min, " to ", window.max, " has no cells");
    if (window.min[axis] <= -coordinate_limit || window.max[axis] >= coordinate_limit) {
      fail<limit_error>("the window passes the limit of 2^62 on coordinates");
    }
  }
}

any_region window_around(std::span<const any_world> run, const pictures::style& look) {
  if (look.window) {
    require_window(run.front(), *look.window);
    return clipped(*look.window, *run.front().topology().lattice());
  }
  const lattice& grid = access::data(run.front()).topology->require_lattice("a window");
  if (const std::optional<any_region> whole = grid.extent()) return *whole;

  std::optional<any_region> live;
  for (const any_world& w : run) {
    if (!is_listable(access::data(w))) fail("this world's live cells have no end, so a picture of it needs a window");
    const std::optional<any_region> box = bounds(w);
    if (!live) live = box;
    for (std::size_t axis = 0; box && axis < grid.dimensions(); ++axis) {
      live->min[axis] = std::min(live->min[axis], box->min[axis]);
      live->max[axis] = std::max(live->max[axis], box->max[axis]);
    }
  }
  any_region window =
      live.value_or(any_region{any_point::filled(grid.dimensions()), any_point::filled(grid.dimensions())});
  for (std::size_t number = 0; number < grid.dimensions(); ++number) {
    const axis& along = grid.axes()[number];
    const coordinate margin = number < 2 ? 1 : 0;
    const bool is_bounded = along.ends != gluing::unbounded;
    window.min[number] = is_bounded ? along.origin : std::max(window.min[number] - margin, 1 - coordinate_limit);
    window.max[number] =
        is_bounded ? along.origin + along.length - 1 : std::min(window.max[number] + margin, coordinate_limit - 1);
  }
  return window;
}

}  // namespace detail

any_region pictures::window_for(const any_world& w) { return detail::window_around({&w, 1}, {}); }

std::vector<double> pictures::densities(const any_world& w, const any_region& window, const any_point& block) {
  detail::require_window(w, window);
  return detail::densities_in(detail::access::data(w), window, block);
}

}  // namespace topolife
