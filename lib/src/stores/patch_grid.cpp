#include "stores/patch_grid.hpp"

#include "topology/geometry.hpp"

namespace topolife::detail {
namespace {

/// Long rows, since the loop has some work to do for each.
constexpr std::array<std::array<int, 3>, 3> tile_powers{{{10, 0, 0}, {7, 5, 0}, {6, 4, 4}}};

}  // namespace

bool patch_grid::suits(const lattice& grid) {
  if (grid.dimensions() > tile_powers.size()) return false;
  bool is_narrow = true;
  double box = 1;
  for (std::size_t number = 0; number < grid.dimensions(); ++number) {
    const axis& along = grid.axes()[number];
    if (along.ends != gluing::unbounded && along != axis::wrapped(along.length).from(along.origin)) return false;
    const coordinate reach = grid.stencil().reach(number);
    is_narrow = is_narrow && reach >> tile_powers[grid.dimensions() - 1][number] == 0;
    box *= static_cast<double>((2 * reach) + 1);
  }
  constexpr double sparsest = 16;
  constexpr double largest_box = 1 << 24;
  return is_narrow || (box < largest_box && box < sparsest * grid.stencil().size(grid.dimensions()));
}

patch_grid::patch_grid(const lattice& grid) : dimensions_(grid.dimensions()), powers_(tile_powers.at(dimensions_ - 1)) {
  for (std::size_t number = 0; number < dimensions_; ++number) {
    reach_[number] = grid.stencil().reach(number);
    origin_[number] = grid.axes()[number].origin;
    length_[number] = grid.axes()[number].length;
  }
}

triple patch_grid::to_triple(std::span<const coordinate> cell) {
  triple padded{};
  std::ranges::copy(cell.first(std::min(cell.size(), padded.size())), padded.begin());
  return padded;
}

cuboid patch_grid::tile_at(const triple& key) const {
  cuboid tile;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    tile.min[axis] = key[axis] << powers_[axis];
    tile.max[axis] = tile.min[axis] + (coordinate{1} << powers_[axis]) - 1;
  }
  return tile;
}

cuboid patch_grid::grown(cuboid box, coordinate steps) const {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    box.min[axis] -= steps * reach_[axis];
    box.max[axis] += steps * reach_[axis];
  }
  return box;
}

std::pair<coordinate, coordinate> patch_grid::stretch_from(std::size_t axis, coordinate first, coordinate last) const {
  const bool has_seam = length_[axis] != 0;
  const coordinate start = has_seam ? origin_[axis] + floor_mod(first - origin_[axis], length_[axis]) : first;
  const coordinate end = std::min(start + (last - first), start | ((coordinate{1} << powers_[axis]) - 1));
  return {start, has_seam ? std::min(end, origin_[axis] + length_[axis] - 1) : end};
}

}  // namespace topolife::detail
