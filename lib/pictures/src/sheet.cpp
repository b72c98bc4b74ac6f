// What a picture shows. Cells that have room are drawn one by one. A lattice with more than fit is cut into blocks,
// which are shaded by their density or their mean.
#include "sheet.hpp"

#include "nesting.hpp"
#include "scene.hpp"
#include "shapes.hpp"
#include "surface.hpp"
#include "topology/geometry.hpp"

namespace topolife::detail {
namespace {

/// The smallest side of a block, to within a sixteenth, at which `fits` holds of the blocks across a window.
coordinate side_to_fit(const any_region& window, const std::function<bool(const any_point&)>& fits) {
  coordinate side = 1;
  while (!fits(blocks_across(window, side)) && side < coordinate_limit) side += 1 + (side / 16);
  return side;
}

bool is_of_squares(const lattice& grid, const pictures::style& look) {
  return !grid.stencil().is_tiling() && !look.as_surface;
}

double room_in(const pictures::style& look) { return look.size - (2 * margin_for(look.size)); }

nesting nested_pixels(const any_point& lengths, double side) { return {lengths, side, std::ceil(side / 3)}; }

bool fits_as_squares(const any_point& lengths, double side, const pictures::style& look) {
  const nesting page = nested_pixels(lengths, side);
  return std::max(page.width(), page.height()) <= room_in(look);
}

/// Squares of a whole number of pixels, in reading order.
sheet sheet_of_squares(const any_point& lengths, const pictures::style& look) {
  constexpr double largest_side = 40;
  constexpr double smallest_parted = 6;
  double side = largest_side;
  while (side > 1 && !fits_as_squares(lengths, side, look)) --side;
  const nesting places = nested_pixels(lengths, side);
  const double parting = side >= smallest_parted ? 1 : 0;
  const double margin = margin_for(look.size);

  sheet page{static_cast<int>(places.width() - parting + (2 * margin)),
             static_cast<int>(places.height() - parting + (2 * margin)),
             {},
             true};
  require_memory(volume(box_of_size(lengths)) * (sizeof(sheet::mark) + (4 * sizeof(vertex))), "the picture's cells");
  page.marks.reserve(static_cast<std::size_t>(volume(box_of_size(lengths))));
  for_each_point(box_of_size(lengths), [&](const any_point& place) {
    const vertex corner = places.corner_of(place);
    const std::size_t ink = page.marks.size();
    page.marks.push_back({rectangle(corner.x + margin, corner.y + margin, side - parting, side - parting), {ink}});
  });
  return page;
}

/// Blocks of a tiling, or of a surface, are the cells of a coarser square lattice that is slanted or bent to match.
pictures::scene scene_of_blocks(const lattice& grid, const any_region& window, coordinate side, bool as_surface) {
  const any_point lengths = blocks_across(window, side);
  const any_point cells = blocks_across(window);
  const tiling_basis basis(grid.stencil());
  const embedding surface = as_surface ? surface_of(grid) : embedding{};
  const any_point first = as_surface ? window.min - grid.extent()->min : any_point{0, 0};
  require_memory(volume(box_of_size(lengths)) * 400, "the picture's cells");

  pictures::scene blocks{.is_solid = as_surface};
  for_each_point(box_of_size(lengths), [&](const any_point& place) {
    polygon& shape =
        blocks.outlines.emplace_back(rectangle(static_cast<double>(place[0]), static_cast<double>(place[1]), 1, 1));
    for (vertex& corner : shape) {
      const auto along = [&](double count, std::size_t axis) {
        return static_cast<double>(first[axis]) +
               std::min(count * static_cast<double>(side), static_cast<double>(cells[axis]));
      };
      const double x = along(corner.x, 0);
      const double y = along(corner.y, 1);
      corner = surface ? surface(x, y) : basis.to_page(x, y);
    }
  });
  return blocks;
}

sheet sheet_of_cells(std::span<const any_world> run, const pictures::style& look) {
  pictures::scene tiles = scene_around(run, look);
  sheet page = sheet_of_scene(tiles, look);
  page.places = std::move(tiles.cells);
  return page;
}

}  // namespace

bool is_drawn_in_blocks(const any_space& topology, const pictures::style& look) {
  return topology.lattice() && (look.as_surface ? pictures::has_surface(topology) : !has_own_outlines(topology));
}

block_grid blocks_for(const lattice& grid, const any_region& window, const pictures::style& look) {
  const auto fits = [&](const any_point& lengths) {
    return is_of_squares(grid, look) ? fits_as_squares(lengths, 1, look) : std::ranges::max(lengths) <= look.size;
  };
  return {window, side_to_fit(window, fits)};
}

sheet sheet_for(std::span<const any_world> run, const pictures::style& look) {
  const any_space topology = run.front().topology();
  if (!is_drawn_in_blocks(topology, look)) return sheet_of_cells(run, look);

  const std::optional<lattice>& grid = topology.lattice();
  const block_grid places = blocks_for(*grid, window_around(run, look), look);
  const auto& [window, side] = places;
  sheet page;
  if (is_of_squares(*grid, look)) {
    page = sheet_of_squares(blocks_across(window, side), look);
  } else if (side == 1) {
    page = sheet_of_cells(run, look);
  } else {
    page = sheet_of_scene(scene_of_blocks(*grid, window, side, look.as_surface), look);
  }
  page.places = places;
  return page;
}

sheet sheet_for_film(const any_space& topology, std::vector<any_world> whole, std::optional<any_region> window,
                     const pictures::style& look) {
  pictures::style framed = look;
  if (window) {
    if (!whole.empty()) include(window, window_around(whole, look));
    framed.window = window;
    whole.emplace_back(topology);
  }
  return sheet_for(whole, framed);
}

diagram diagram_for(std::span<const any_world> run, const pictures::style& look) {
  const any_region line = window_around(run, look);
  const any_region all{{line.min[0], 0}, {line.max[0], std::ssize(run) - 1}};
  // Far ahead, rows are many generations apart, so the two axes are shrunk each by itself.
  const coordinate side =
      side_to_fit(line, [&](const any_point& lengths) { return fits_as_squares(lengths, 1, look); });
  const auto depth = static_cast<std::size_t>(std::ceil(static_cast<double>(run.size()) / room_in(look)));
  const any_point lengths{blocks_across(all, side)[0], blocks_across(all, static_cast<coordinate>(depth))[1]};

  diagram plan{sheet_of_squares(lengths, look), depth};
  plan.page.places = block_grid{line, side};
  return plan;
}

}  // namespace topolife::detail
