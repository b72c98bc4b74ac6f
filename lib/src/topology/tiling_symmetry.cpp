#include "topology/tiling_symmetry.hpp"

#include <topolife/detail/plane_symmetries.hpp>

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

/// Each takes the first edge of the tile at the origin to some edge of a tile in the first period, either way round.
std::vector<point_map> plane_symmetries(const stencil& tiling) {
  const std::vector<page_place> home = corners_of_cell(tiling, {0, 0});
  std::vector<point_map> maps{[](const any_point& cell) { return cell; }};
  for_each_point(box_of_size(period_of(tiling, 2)), [&](const any_point& cell) {
    const std::vector<page_place> corners = corners_of_cell(tiling, cell);
    for (std::size_t choice = 0; home.size() > 1 && corners.size() == home.size() && choice < 2 * corners.size();
         ++choice) {
      const bool is_mirror = choice % 2 != 0;
      const page_place start = corners[choice / 2];
      const page_place edge = home[1] - home[0];
      for (const std::size_t step : {std::size_t{1}, corners.size() - 1}) {
        const page_place turn =
            (corners[((choice / 2) + step) % corners.size()] - start) / (is_mirror ? std::conj(edge) : edge);
        const bool is_identity = cell == any_point{0, 0} && choice == 0 && step == 1;
        if (is_identity || std::abs(std::abs(turn) - 1) > 1e-6) continue;
        const std::optional<lattice_map> map = map_of_motion(tiling, {turn, is_mirror, home[0], start - home[0]});
        if (map && (*map)({0, 0}) == cell && keeps_neighbours(*map, tiling, map->period)) maps.emplace_back(*map);
      }
    }
  });
  return maps;
}

page_place centre_of_cell(const stencil& tiling, const any_point& cell) {
  const std::vector<page_place> corners = corners_of_cell(tiling, cell);
  return std::reduce(corners.begin(), corners.end()) / static_cast<double>(corners.size());
}

std::optional<lattice_map> map_of_motion(const stencil& tiling, const page_motion& motion) {
  const tile_finder tiles(tiling);
  const auto image_of = [&](const any_point& cell) {
    std::vector<page_place> corners = corners_of_cell(tiling, cell);
    for (page_place& corner : corners) {
      corner = motion.slide + motion.pivot +
               (motion.turn * (motion.is_mirror ? std::conj(corner - motion.pivot) : corner - motion.pivot));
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
