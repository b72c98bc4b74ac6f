#include "scene.hpp"

#include <topolife/detail/ball.hpp>
#include <topolife/questions.hpp>

#include "base/text/message.hpp"
#include "nesting.hpp"
#include "shapes.hpp"
#include "surface.hpp"
#include "topology/geometry.hpp"

namespace topolife {
namespace detail {
namespace {

using pictures::scene;

void require_room_for_tiles(double count) {
  constexpr double bytes_a_tile = 600;
  require_memory(count * bytes_a_tile, "the picture's cells");
}

/// Edges are cut short enough to follow the surface.
polygon bent(const polygon& flat, const tiling_basis& basis, const embedding& surface, point<2> first, int pieces) {
  polygon curved;
  for (std::size_t k = 0; k < flat.size(); ++k) {
    for (int piece = 0; piece < pieces; ++piece) {
      const vertex on_edge = flat[k] + (static_cast<double>(piece) / pieces * (flat[(k + 1) % flat.size()] - flat[k]));
      const auto [x, y] = basis.to_lattice(on_edge);
      curved.push_back(surface(x + static_cast<double>(first[0]), y + static_cast<double>(first[1])));
    }
  }
  return curved;
}

/// A point with no outline of its own is a square.
polygon outline_in(const any_space& topology, const any_cell& cell) {
  polygon outline = topology.outline(cell);
  for (const vertex& corner : outline) {
    if (!std::isfinite(length_of(corner))) fail("the outline of ", cell, " has a corner that is not a finite number");
  }
  const std::span<const coordinate> place = cell.coordinates();
  if (!outline.empty() || place.size() != 2) return outline;
  return rectangle(static_cast<double>(place[0]), static_cast<double>(place[1]), 1, 1);
}

scene scene_of_lattice(const any_space& topology, const any_region& window, bool as_surface) {
  const lattice& grid = *topology.lattice();
  const any_point lengths = blocks_across(window);
  require_room_for_tiles(volume(box_of_size(lengths)));
  const nesting page(lengths, 1, 0.5);
  const tiling_basis basis(grid.stencil());
  const embedding surface = as_surface ? surface_of(grid) : embedding{};
  const bool draws_itself = !as_surface && has_own_outlines(topology);
  const auto outline_at = [&](const any_point& place) {
    if (draws_itself) return outline_in(topology, window.min + place);
    if (grid.dimensions() != 2) return rectangle(page.corner_of(place).x, page.corner_of(place).y, 1, 1);
    // Only the place within a period matters, and rounding would spoil the outlines of distant cells.
    const point<2> first(within_period(window.min, period_of_shapes(grid.stencil())));
    polygon flat = grid.stencil().outline(first + point<2>(place));
    if (!surface) return flat;
    const coordinate coarsest = std::min(grid.axes()[0].length, grid.axes()[1].length);
    return bent(flat, basis, surface, point<2>(window.min - grid.extent()->min) - first,
                static_cast<int>(std::clamp<coordinate>(48 / coarsest, 1, 8)));
  };

  scene tiles;
  for_each_point(box_of_size(lengths), [&](const any_point& place) {
    tiles.cells.emplace_back(window.min + place);
    tiles.outlines.push_back(outline_at(place));
  });
  return tiles;
}

/// Gathers the cells worth showing of a topology with no end.
class explorer {
 public:
  explicit explorer(any_space topology) : topology_(std::move(topology)) {}

  void add(const any_cell& cell, int depth = 0) {
    if (seen_.insert(cell) < depths_.size()) return;
    if (seen_.size() % (1 << 16) == 0) require_room_for_tiles(static_cast<double>(seen_.size()));
    found_.cells.push_back(cell);
    found_.outlines.push_back(outline_in(topology_, cell));
    depths_.push_back(depth);
    whole_.include(found_.outlines.back());
  }

  scene spread(int pixels) && {
    constexpr int margin = 2;
    const std::size_t most = found_.cells.size() + 100'000;
    walk_outward(seen_, 0, [&](std::size_t next) {
      const double radius = found_.outlines[next].empty() ? 0 : radius_of(found_.outlines[next]);
      if (seen_.size() >= most || (!found_.outlines[next].empty() && radius < whole_.longest_side() / pixels)) return;
      for (const any_cell& other : topology_(found_.cells[next])) {
        if (seen_.find(other)) continue;
        const bool is_near = depths_[next] < margin;
        const polygon beyond = is_near ? polygon{} : outline_in(topology_, other);
        if (is_near || (!beyond.empty() && radius_of(beyond) < 0.95 * radius)) add(other, depths_[next] + 1);
      }
    });
    return std::move(found_);
  }

 private:
  any_space topology_;
  scene found_;
  std::vector<int> depths_;
  cell_index seen_{"the picture's cells"};
  frame whole_;
};

scene scene_of_function(std::span<const any_world> run, int pixels) {
  const any_space topology = run.front().topology();
  if (topology.is_finite()) {
    require_room_for_tiles(static_cast<double>(topology.cells().size()));
    scene tiles;
    for (const any_cell& cell : topology.cells()) {
      tiles.cells.push_back(cell);
      tiles.outlines.push_back(outline_in(topology, cell));
    }
    return tiles;
  }
  explorer around(topology);
  if (const std::optional<any_cell> origin = topology.origin()) around.add(*origin);
  for (const any_world& w : run) {
    if (topology.origin() && !has_population(w)) continue;
    for_each_live(access::data(w), [&around](const any_cell& cell, any_state /*state*/) { around.add(cell); });
  }
  return std::move(around).spread(pixels);
}

}  // namespace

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
    if (!has_population(w)) fail("this world's live cells have no end, so a picture of it needs a window");
    if (const std::optional<any_region> box = bounds(w)) include(live, *box);
  }
  any_region window = live.value_or(box_of_size(any_point::filled(grid.dimensions(), 1)));
  for (std::size_t number = 0; number < std::min<std::size_t>(grid.dimensions(), 2); ++number) {
    window.min[number] = std::max(window.min[number] - 1, 1 - coordinate_limit);
    window.max[number] = std::min(window.max[number] + 1, coordinate_limit - 1);
  }
  return with_whole_axes(grid, window);
}

bool has_own_outlines(const any_space& topology) {
  const lattice& grid = *topology.lattice();
  const any_point cell = with_whole_axes(grid, box_of_size(any_point::filled(grid.dimensions()))).min;
  return topology.outline(cell) != (cell.size() == 2 ? grid.stencil().outline(point<2>(cell)) : polygon{});
}

scene scene_around(std::span<const any_world> run, const pictures::style& look) {
  const any_space topology = run.front().topology();
  if (look.as_surface && !pictures::has_surface(topology)) {
    fail(
        "only a rectangle with glued edges, such as a torus or a Moebius strip, and at least 4 cells round, can be "
        "drawn as a surface");
  }
  scene tiles = topology.lattice() || look.window
                    ? scene_of_lattice(topology, window_around(run, look), look.as_surface)
                    : scene_of_function(run, look.size);
  if (std::ranges::any_of(tiles.outlines, [](const polygon& shape) { return shape.size() < 3; })) {
    draw_as_graph(tiles, topology);
  }
  const auto is_raised = [](const polygon& shape) {
    return std::ranges::count(shape, 0.0, &vertex::z) != std::ssize(shape);
  };
  tiles.is_solid = std::ranges::any_of(tiles.outlines, is_raised);
  return tiles;
}

}  // namespace detail

pictures::scene pictures::scene_of(const any_world& w, const style& look) {
  return detail::scene_around({&w, 1}, look);
}

bool pictures::has_surface(const any_space& topology) {
  return topology.lattice() && detail::surface_of(*topology.lattice());
}

any_region pictures::window_for(const any_world& w) { return detail::window_around({&w, 1}, {}); }

std::vector<double> pictures::densities(const any_world& w, const any_region& window, const any_point& block) {
  detail::require_window(detail::access::data(w).topology->require_lattice("a window").dimensions(), window);
  return detail::densities_in(detail::access::data(w), window, block);
}

}  // namespace topolife
