#include "topology/tiling_symmetry.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

namespace topolife::detail {
namespace {

std::vector<page_place> corners_of_cell(const stencil& tiling, const any_point& cell) {
  std::vector<page_place> corners;
  for (const vertex& corner : tiling.outline(point<2>(cell))) corners.emplace_back(corner.x, corner.y);
  return corners;
}

/// Finds the cell that has a given outline.
class tile_finder {
 public:
  explicit tile_finder(const stencil& tiling)
      : tiling_(tiling), period_(2 * period_of(tiling, 2)), origin_(centre_of_cell(tiling, {0, 0})) {
    across_ = (centre_of_cell(tiling, {period_[0], 0}) - origin_) / static_cast<double>(period_[0]);
    down_ = (centre_of_cell(tiling, {0, period_[1]}) - origin_) / static_cast<double>(period_[1]);
  }

  std::optional<any_point> find(const std::vector<page_place>& corners) const {
    const auto is_near = [this](page_place one, page_place other) {
      return std::abs(one - other) < 1e-3 * std::abs(across_);
    };
    const auto cross = [](page_place one, page_place other) { return (std::conj(one) * other).imag(); };
    if (corners.empty()) return std::nullopt;
    const page_place from = corners.front() - origin_;
    const any_point guess{std::llround(cross(from, down_) / cross(across_, down_)),
                          std::llround(cross(across_, from) / cross(across_, down_))};
    std::optional<any_point> found;
    for_each_point({guess - period_, guess + period_}, [&](const any_point& cell) {
      if (!found && std::ranges::is_permutation(corners_of_cell(tiling_, cell), corners, is_near)) found = cell;
    });
    return found;
  }

 private:
  const stencil& tiling_;
  any_point period_;
  page_place origin_;
  page_place across_;
  page_place down_;
};

}  // namespace

page_place centre_of_cell(const stencil& tiling, const any_point& cell) {
  const std::vector<page_place> corners = corners_of_cell(tiling, cell);
  return std::reduce(corners.begin(), corners.end()) / static_cast<double>(corners.size());
}

std::optional<lattice_map> map_of_motion(const stencil& tiling, const page_motion& motion) {
  const tile_finder tiles(tiling);
  const auto image_of = [&](const any_point& cell) {
    std::vector<page_place> corners = corners_of_cell(tiling, cell);
    for (page_place& corner : corners) {
      corner =
          motion.pivot + (motion.turn * (motion.is_mirror ? std::conj(corner - motion.pivot) : corner - motion.pivot));
    }
    return tiles.find(corners);
  };

  // A step of one period may turn into a diagonal that is no whole number of periods. Some multiple of it is.
  const any_point period = period_of(tiling, 2);
  for (const coordinate multiple : {1, 2, 3, 4, 6}) {
    lattice_map map{period * multiple, {}, {}};
    const std::optional<any_point> first = image_of({0, 0});
    for (const any_point& step : {any_point{map.period[0], 0}, any_point{0, map.period[1]}}) {
      const std::optional<any_point> next = image_of(step);
      if (!first || !next) return std::nullopt;
      if (within_period(*next - *first, period) == any_point{0, 0}) map.steps.push_back(*next - *first);
    }
    if (map.steps.size() < 2) continue;
    for (const any_region box = box_of_size(map.period); static_cast<double>(map.images.size()) < volume(box);) {
      const std::optional<any_point> image = image_of(point_at(box, map.images.size()));
      if (!image) return std::nullopt;
      map.images.push_back(*image);
    }
    return map;
  }
  return std::nullopt;
}

std::optional<page_motion> smallest_turn(const stencil& tiling) {
  for (const std::vector<page_place>& pivots :
       {std::vector{centre_of_cell(tiling, {0, 0})}, corners_of_cell(tiling, {0, 0})}) {
    for (const double parts : {6, 4, 3, 2}) {
      for (const page_place pivot : pivots) {
        const page_motion turn{std::polar(1.0, 2 * std::numbers::pi / parts), false, pivot};
        if (map_of_motion(tiling, turn)) return turn;
      }
    }
  }
  return std::nullopt;
}

}  // namespace topolife::detail
