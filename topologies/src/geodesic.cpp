// An icosahedron is ten rhombi. Each is ruled into n x n, and the points of that net are the centres of the cells.
// The points inside the rhombi are numbered first, row by row, so that the graph engine finds a lattice in them.
#include "base/text/message.hpp"
#include "base/threads/interruption.hpp"
#include "polygons.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>

namespace topolife {
namespace detail {
namespace {

vertex plus(const vertex& a, const vertex& b, double weight = 1) {
  return {a.x + (weight * b.x), a.y + (weight * b.y), a.z + (weight * b.z)};
}
double dot(const vertex& a, const vertex& b) { return (a.x * b.x) + (a.y * b.y) + (a.z * b.z); }
vertex cross(const vertex& a, const vertex& b) {
  return {(a.y * b.z) - (a.z * b.y), (a.z * b.x) - (a.x * b.z), (a.x * b.y) - (a.y * b.x)};
}
vertex on_sphere(const vertex& v) { return plus({}, v, 1 / std::sqrt(dot(v, v))); }

constexpr std::size_t north = 10;
constexpr std::size_t south = 11;

/// Corners 0 to 9 zigzag round the equator, the even ones to its north.
vertex corner(std::size_t number) {
  if (number >= north) return {0, 0, number == north ? 1.0 : -1.0};
  const double angle = static_cast<double>(number) * std::numbers::pi / 5;
  return on_sphere({std::cos(angle), std::sin(angle), number % 2 == 0 ? 0.5 : -0.5});
}

class net {
 public:
  explicit net(int n) : n_(n), centres_(static_cast<std::size_t>(10 * (n - 1) * (n - 1))) {
    for (int rhombus = 0; rhombus < 10; ++rhombus) {
      std::vector<int> above;
      for (int y = 0; y <= n; ++y) {
        heed_interruption(static_cast<std::size_t>(n));
        std::vector<int> row;
        for (int x = 0; x <= n; ++x) row.push_back(cell_at(rhombus, x, y));
        for (std::size_t x = 0; x < row.size(); ++x) {
          if (x > 0) links_.emplace_back(row[x], row[x - 1]);
          if (y > 0) links_.emplace_back(row[x], above[x]);
          if (y > 0 && x + 1 < row.size()) links_.emplace_back(row[x], above[x + 1]);
        }
        above = std::move(row);
      }
    }
  }

  space<int> topology() && {
    number_lists neighbours = number_lists(centres_.size(), std::exchange(links_, {}), true).without_repeats();
    auto outline = [centres = std::move(centres_)](int cell, std::span<const int> around) {
      polygon ring;
      for (const int other : around) ring.push_back(centres[static_cast<std::size_t>(other)]);
      return tile_within(centres[static_cast<std::size_t>(cell)], std::move(ring));
    };
    return numbered_tiles(std::move(neighbours), std::move(outline), concat("geodesic:", n_));
  }

 private:
  /// A point is a mixture of three corners, and is the same point in every rhombus that has those corners.
  using mixture = std::array<int, 12>;

  int cell_at(int rhombus, int x, int y) {
    const auto around = [rhombus](int step) { return static_cast<std::size_t>((rhombus + step) % 10); };
    const int beyond = x + y - n_;
    mixture weights{};
    weights[around(0)] = x - std::max(beyond, 0);
    weights[around(2)] = y - std::max(beyond, 0);
    weights[around(1)] = std::max(beyond, 0);
    weights[rhombus % 2 == 0 ? north : south] = std::max(-beyond, 0);

    int cell = (((rhombus * (n_ - 1)) + y - 1) * (n_ - 1)) + x - 1;
    if (x == 0 || y == 0 || x == n_ || y == n_) {
      const auto [entry, is_new] = on_rims_.try_emplace(weights, centres_.size());
      if (is_new) centres_.emplace_back();
      cell = entry->second;
    }
    vertex sum;
    for (std::size_t number = 0; number < weights.size(); ++number) {
      if (weights[number] != 0) sum = plus(sum, corner(number), weights[number]);
    }
    centres_[static_cast<std::size_t>(cell)] = on_sphere(sum);
    return cell;
  }

  /// A tile's corners lie between its centre and each two of its neighbours' that are side by side.
  static polygon tile_within(const vertex& centre, polygon ring) {
    const vertex ahead = cross(centre, ring.front());
    const vertex aside = cross(centre, ahead);
    std::ranges::sort(ring, {}, [&](const vertex& v) { return std::atan2(dot(v, aside), dot(v, ahead)); });
    polygon corners;
    for (std::size_t k = 0; k < ring.size(); ++k) {
      corners.push_back(on_sphere(plus(centre, plus(ring[k], ring[(k + 1) % ring.size()]))));
    }
    return corners;
  }

  int n_;
  std::vector<vertex> centres_;
  std::map<mixture, int> on_rims_;
  std::vector<std::pair<int, int>> links_;  // Each stands for its reverse too.
};

}  // namespace
}  // namespace detail

space<int> topologies::geodesic(int n) {
  if (n < 1) detail::fail("a geodesic sphere needs an n of at least 1, not ", n);
  const double cells = (10.0 * n * n) + 2;
  constexpr double bytes_a_cell = 200;
  detail::require_memory(cells * bytes_a_cell, "the geodesic sphere");
  detail::link_table::require_room(cells);
  return detail::net(n).topology();
}

}  // namespace topolife
