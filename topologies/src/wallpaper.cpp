// From the geometry of a tiling to a stencil. The plane is cut into equal rectangles, each with the same tiles. Those
// of one rectangle are dealt, in reading order, into a block of cells of about the same shape:
//
//      tiles, by their centres        cells
//     +-------------------+
//     | a                 |           a b
//     |         b       c |           d c        The block is the stencil's period, and a tile's
//     |    d              |           e f        neighbours are whichever tiles it touches.
//     | e        f        |
//     +-------------------+

#include "wallpaper.hpp"

#include "base/arithmetic.hpp"
#include "topology/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>

namespace topolife::detail {
namespace {

using spot = std::complex<double>;
using tile = std::vector<spot>;

constexpr double tolerance = 1e-6;
constexpr double full_turn = 2 * std::numbers::pi;

bool is_same_spot(spot one, spot other) { return std::norm(one - other) < tolerance * tolerance; }

spot centre_of_tile(const tile& corners) {
  return std::reduce(corners.begin(), corners.end()) / static_cast<double>(corners.size());
}

/// The tiling near the origin.
class vertex_patch {
 public:
  explicit vertex_patch(const wallpaper& pattern)
      : rectangle_(pattern.pitch, pattern.row_height * (pattern.is_staggered ? 2 : 1)) {
    constexpr coordinate copies = 5;
    const double radius = 0.5 / std::sin(full_turn / 2 / pattern.sides);
    for_each_point({{-copies, -copies}, {copies, copies}}, [&](const any_point& copy) {
      const double indent = pattern.is_staggered && copy[1] % 2 != 0 ? 0.5 : 0;
      const spot middle(pattern.pitch * (static_cast<double>(copy[0]) + indent),
                        pattern.row_height * static_cast<double>(copy[1]));
      for (int k = 0; k < pattern.sides; ++k) {
        const double share_of_turn = (pattern.first_corner / 360) + (static_cast<double>(k) / pattern.sides);
        const spot corner = middle + std::polar(radius, full_turn * share_of_turn);
        if (std::ranges::none_of(vertices_, std::bind_front(is_same_spot, corner))) vertices_.push_back(corner);
      }
    });
  }

  spot rectangle() const { return rectangle_; }

  /// The faces whose centres are in the first rectangle.
  std::vector<tile> faces() const {
    std::vector<tile> found;
    for (const spot corner : vertices_) {
      if (!is_within(corner, widest_face / 2)) continue;
      for (const tile& face : faces_round(corner)) {
        const auto is_this = [&](const tile& known) {
          return is_same_spot(centre_of_tile(known), centre_of_tile(face));
        };
        if (is_within(centre_of_tile(face), 0) && std::ranges::none_of(found, is_this)) found.push_back(face);
      }
    }
    return found;
  }

  /// For each vertex in the first rectangle, the centres of the faces round it.
  std::vector<tile> dual_faces() const {
    std::vector<tile> found;
    for (const spot corner : vertices_) {
      if (is_within(corner, 0))
        std::ranges::transform(faces_round(corner), std::back_inserter(found.emplace_back()), centre_of_tile);
    }
    return found;
  }

 private:
  static constexpr double widest_face = 4;

  bool is_within(spot p, double margin) const {
    p += spot(tolerance, tolerance);
    return std::min(p.real(), p.imag()) > -margin && p.real() < rectangle_.real() + margin &&
           p.imag() < rectangle_.imag() + margin;
  }

  /// Faces are regular, so the angle between two edges at a corner says what lies between them.
  std::vector<tile> faces_round(spot corner) const {
    std::vector<double> bearings;
    for (const spot other : vertices_) {
      if (std::abs(std::norm(other - corner) - 1) < tolerance) bearings.push_back(std::arg(other - corner));
    }
    std::ranges::sort(bearings);
    bearings.push_back(bearings.front() + full_turn);

    std::vector<tile> round;
    for (std::size_t edge = 0; edge + 1 < bearings.size(); ++edge) {
      const double turn = (full_turn / 2) - (bearings[edge + 1] - bearings[edge]);
      tile& face = round.emplace_back(1, corner);
      while (std::ssize(face) < std::lround(full_turn / turn)) {
        face.push_back(face.back() + std::polar(1.0, bearings[edge] + (turn * static_cast<double>(face.size() - 1))));
      }
    }
    return round;
  }

  spot rectangle_;
  std::vector<spot> vertices_;
};

/// The tiles of the whole plane, with a point for each.
class numbered_plane {
 public:
  numbered_plane(std::vector<tile> tiles, spot rectangle) : tiles_(std::move(tiles)), rectangle_(rectangle) {
    const coordinate count = std::ssize(tiles_);
    const auto stretch = [&](coordinate columns) {
      return std::abs(std::log(rectangle.imag() / rectangle.real() * static_cast<double>(columns * columns) /
                               static_cast<double>(count)));
    };
    for (coordinate columns = 1; columns <= count; ++columns) {
      if (count % columns == 0 && stretch(columns) <= stretch(period_[0]) + tolerance)
        period_ = {columns, count / columns};
    }

    const auto across = [](const tile& one) { return std::lround(centre_of_tile(one).real() / tolerance); };
    const auto down = [&](const tile& one) {
      return std::pair(std::lround(centre_of_tile(one).imag() / tolerance), across(one));
    };
    std::ranges::sort(tiles_, {}, down);
    for (auto row = tiles_.begin(); row != tiles_.end(); row += period_[0])
      std::ranges::stable_sort(row, row + period_[0], {}, across);
  }

  point<2> period() const { return period_; }

  /// Scaled so that the cells of a row are one unit apart, on average.
  tile at(point<2> cell) const {
    tile corners = tiles_[index_in(box_of_size(period_), within_period(cell, period_))];
    const spot shift(rectangle_.real() * static_cast<double>(floor_div(cell[0], period_[0])),
                     rectangle_.imag() * static_cast<double>(floor_div(cell[1], period_[1])));
    for (spot& corner : corners) corner = (corner + shift) * (static_cast<double>(period_[0]) / rectangle_.real());
    return corners;
  }

  std::vector<any_point> offsets_to_touching(const any_point& cell, std::ptrdiff_t corners_shared) const {
    const tile own = at(point<2>(cell));
    const auto is_own = [&own](spot corner) { return std::ranges::any_of(own, std::bind_front(is_same_spot, corner)); };
    std::vector<any_point> offsets;
    const any_point reach = period_ + period_;
    for_each_point({-reach, reach}, [&](const any_point& offset) {
      if (offset != any_point{0, 0} && std::ranges::count_if(at(point<2>(cell + offset)), is_own) >= corners_shared)
        offsets.push_back(offset);
    });
    return offsets;
  }

 private:
  std::vector<tile> tiles_;
  spot rectangle_;
  point<2> period_{1, 1};
};

}  // namespace

stencil stencil_of(const wallpaper& pattern, bool is_dual, topologies::across shared, std::string name) {
  const vertex_patch patch(pattern);
  const numbered_plane tiles(is_dual ? patch.dual_faces() : patch.faces(), patch.rectangle());

  std::vector<std::vector<any_point>> lists;
  for_each_point(box_of_size(tiles.period()), [&](const any_point& cell) {
    lists.push_back(tiles.offsets_to_touching(cell, shared == topologies::across::edges ? 2 : 1));
  });
  const auto outline = [tiles](point<2> cell) {
    polygon corners;
    for (const spot corner : tiles.at(cell)) corners.push_back({corner.real(), corner.imag()});
    return corners;
  };
  return stencil::repeating(tiles.period(), std::move(lists), outline, std::move(name));
}

}  // namespace topolife::detail
