#include "soups.hpp"

#include <topolife/detail/ball.hpp>

#include "base/text/message.hpp"
#include "digest.hpp"
#include "symmetries.hpp"
#include "topology/geometry.hpp"

namespace topolife {
namespace detail {
namespace {

constexpr coordinate usual_side = 16;

/// On a bounded axis the box is in the middle.
any_region box_of_soup(const lattice& grid, coordinate side) {
  any_region box = box_of_size(any_point::filled(grid.dimensions(), side));
  for (std::size_t number = 0; const axis& along : grid.axes()) {
    if (along.ends != gluing::unbounded) {
      box.min[number] = along.origin + (std::max<coordinate>(along.length - side, 0) / 2);
      box.max[number] = box.min[number] + std::min(side, along.length) - 1;
    }
    ++number;
  }
  return box;
}

any_cell origin_of(const any_space& where) {
  const topology_data& topology = *access::data(where);
  if (topology.origin) return *topology.origin;
  if (topology.cell != nullptr && topology.cell->dimensions != 0) return any_point::filled(topology.cell->dimensions);
  fail("the topology has no origin around which to put a soup; give it an origin()");
}

using draw_visitor = std::function<void(const any_cell& cell, bool is_alive)>;

cell_list catagolue_soup(const std::string& prefix, std::uint64_t seed) {
  const std::array<std::uint8_t, 32> digest = sha256(prefix + std::to_string(seed));
  cell_list cells;
  cells.reserve(usual_side * usual_side);
  for (std::size_t y = 0; y < usual_side; ++y) {
    // The highest bit is the first cell.
    for (auto row = static_cast<std::uint16_t>(digest.at(2 * y) << 8 | digest.at((2 * y) + 1)); row != 0;
         row ^= std::bit_floor(row))
      cells.emplace_back(point{std::countl_zero(row), y}, any_state{1});
  }
  return cells;
}

/// Visits each cell that the soup covers, before it is given any symmetry.
void draw_soup(const any_space& where, const search::soup_options& options, std::uint64_t seed,
               const draw_visitor& visit) {
  if (options.prefix) {
    const cell_list alive = catagolue_soup(*options.prefix, seed);
    return for_each_point(box_of_size({usual_side, usual_side}), [&](const any_point& p) {
      visit(p, std::ranges::binary_search(alive, placed_state{p, 1}, is_before));
    });
  }
  const auto draw = [&visit, state = soup(options.density, seed)](const any_cell& cell) { visit(cell, state(cell)); };
  if (options.side == 0 && where.is_finite()) {
    for (const any_cell& cell : where.cells()) draw(cell);
    return;
  }
  const std::optional<lattice>& grid = where.lattice();
  const coordinate default_side = grid && grid->dimensions() > 3 ? 6 : usual_side;
  const coordinate side = options.side != 0 ? options.side : default_side;
  if (grid) {
    require_memory(volume(box_of_soup(*grid, side)) * sizeof(placed_state), "the soup");
    return for_each_point(box_of_soup(*grid, side), draw);
  }
  const any_cell origin = origin_of(where);
  const auto count = static_cast<std::size_t>(side * side);
  const cell_index ball = ball_around(access::data(where)->neighbours, {&origin, 1}, {.most_cells = count});
  std::ranges::for_each(ball.cells(), draw);
}

/// Each orbit has the state of the first of its cells to be drawn, so the density is kept.
cell_list invariant_soup(const any_space& where, const search::soup_options& options, std::uint64_t seed) {
  constexpr std::size_t longest_orbit = 1 << 16;
  cell_index met("the soup");
  cell_list cells;
  draw_soup(where, options, seed, [&](const any_cell& cell, bool is_alive) {
    const std::size_t first = met.size();
    met.insert(cell);
    for (std::size_t done = first; done < met.size(); ++done) {
      const any_cell from = met[done];
      if (is_alive) cells.push_back({from, 1});
      if (done - first > longest_orbit) fail<limit_error>("the maps take the cell ", cell, " to more than 2^16 others");
      for (const auto& map : options.invariant_under) {
        const any_cell image = map(from);
        if (!where.contains(image))
          fail("a map takes the cell ", from, " to ", image, ", which is not in the topology");
        if (met.insert(image) < first) fail("a map of the soup must be one to one, but two cells go to ", image);
      }
    }
  });
  return cells;
}

}  // namespace

void require_soup_options(const any_space& where, const search::soup_options& options) {
  constexpr coordinate longest_side = 1 << 20;
  if (options.soups < 0 || options.limits.generations < 0)
    fail("the number of soups, and the limit on generations, cannot be negative");
  if (options.side < 0 || options.side > longest_side) fail("a soup's side is from 1 to 2^20, not ", options.side);
  if (options.prefix && (options.density != 0.5 || (options.side != 0 && options.side != usual_side)))
    fail("Catagolue's soups have a side of 16 and a density of a half, and no other");
  std::ignore = soup(options.density);

  const std::optional<lattice>& grid = where.lattice();
  const bool is_plane = grid && grid->dimensions() == 2;
  if (options.prefix &&
      !(is_plane && grid->contains(point{0, 0}) && grid->contains(point{usual_side - 1, usual_side - 1})))
    fail("Catagolue's soups need a lattice of two dimensions, with room for 16 x 16 cells from the origin");
  if (options.symmetry.empty()) return;
  if (!options.invariant_under.empty()) fail("a soup may have a symmetry by name, or maps of cells, but not both");
  with_symmetry({}, options.side != 0 ? options.side : usual_side, options.symmetry);
  if (options.symmetry != "C1" && (!is_plane || !is_all_unbounded(*grid) || grid->stencil().is_tiling()))
    fail("the symmetry ", quote(options.symmetry), " is for the infinite plane of squares");
}

bool is_plain_soup(const search::soup_options& options) {
  return options.side == 0 && !options.prefix && options.invariant_under.empty();
}

cell_list cells_of_soup(const any_space& where, const search::soup_options& options, std::uint64_t seed) {
  if (is_plain_soup(options) && where.is_finite()) return live_list({where, soup(options.density, seed)});
  cell_list cells;
  if (!options.invariant_under.empty()) {
    cells = invariant_soup(where, options, seed);
  } else if (options.prefix) {
    cells = catagolue_soup(*options.prefix, seed);
  } else {
    cells.reserve(usual_side * usual_side);
    draw_soup(where, options, seed, [&cells](const any_cell& cell, bool is_alive) {
      if (is_alive) cells.push_back({cell, 1});
    });
  }
  if (!options.symmetry.empty() && options.symmetry != "C1")
    cells = with_symmetry(cells, options.side != 0 ? options.side : usual_side, options.symmetry);
  sort_list(cells);
  return cells;
}

}  // namespace detail

any_world search::soup_of(const any_space& where, const soup_options& options, std::uint64_t seed) {
  using namespace detail;
  require_soup_options(where, options);
  if (is_plain_soup(options) && where.is_finite()) return {where, soup(options.density, seed)};
  return access::face<any_world>(world_from(access::data(where), cells_of_soup(where, options, seed)));
}

}  // namespace topolife
