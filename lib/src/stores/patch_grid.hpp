#pragma once

#include <topolife/lattice.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <span>
#include <tuple>
#include <utility>

// The geometry of patch_set.hpp. Points always have three coordinates here, of which the spare ones are zero.
namespace topolife::detail {

using triple = std::array<coordinate, 3>;

/// The points from `min` to `max`, which may be none.
struct cuboid {
  triple min{coordinate_limit, coordinate_limit, coordinate_limit};
  triple max{-coordinate_limit, -coordinate_limit, -coordinate_limit};

  bool is_empty() const { return max[0] < min[0] || max[1] < min[1] || max[2] < min[2]; }
  std::size_t length(std::size_t axis) const { return static_cast<std::size_t>(max[axis] - min[axis] + 1); }
  std::size_t size() const { return length(0) * length(1) * length(2); }

  /// A point's place in reading order.
  std::size_t index_of(const triple& p) const {
    const auto along = [&](std::size_t axis) { return static_cast<std::size_t>(p[axis] - min[axis]); };
    return (((along(2) * length(1)) + along(1)) * length(0)) + along(0);
  }

  void include(const cuboid& more) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      min[axis] = std::min(min[axis], more.min[axis]);
      max[axis] = std::max(max[axis], more.max[axis]);
    }
  }

  cuboid overlap(cuboid other) const {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      other.min[axis] = std::max(min[axis], other.min[axis]);
      other.max[axis] = std::min(max[axis], other.max[axis]);
    }
    return other;
  }

  /// Visits the first point of each row.
  template <std::invocable<const triple&> Visitor>
  void for_each_row(const Visitor& visit) const {
    for (triple p = min; p[2] <= max[2]; ++p[2]) {
      for (p[1] = min[1]; p[1] <= max[1]; ++p[1]) visit(p);
    }
  }

  friend bool operator==(const cuboid&, const cuboid&) = default;
};

/// Cuts a lattice into tiles. A tile's *key* is its place among them.
class patch_grid {
 public:
  /// It has at most three axes, each of which is unbounded or only wraps round, and its stencil is narrower than a
  /// tile or fills much of the box around it.
  static bool suits(const lattice& grid);

  explicit patch_grid(const lattice& grid);

  static triple to_triple(std::span<const coordinate> cell);
  any_point to_point(const triple& cell) const { return any_point(std::span(cell).first(dimensions_)); }

  triple key_of(const triple& cell) const {
    return {cell[0] >> powers_[0], cell[1] >> powers_[1], cell[2] >> powers_[2]};
  }
  cuboid tile_at(const triple& key) const;

  /// The box with all that the stencil reaches from it in so many steps, which may be negative. It may stick out past a
  /// seam.
  cuboid grown(cuboid box, coordinate steps = 1) const;

  /// Cuts a box into pieces that each lie in one tile. `visit` takes the cells that a piece stands for, and where the
  /// first of them is in the box.
  template <std::invocable<const cuboid&, const triple&> Visitor>
  void for_each_piece(const cuboid& box, const Visitor& visit) const {
    cuboid piece;
    triple from = box.min;
    const auto along = [&](std::size_t axis, const auto& then) {
      for (from[axis] = box.min[axis]; from[axis] <= box.max[axis];
           from[axis] += piece.max[axis] - piece.min[axis] + 1) {
        std::tie(piece.min[axis], piece.max[axis]) = stretch_from(axis, from[axis], box.max[axis]);
        then();
      }
    };
    along(2, [&] { along(1, [&] { along(0, [&] { visit(piece, from); }); }); });
  }

 private:
  /// The cells that `first` and those after it stand for, as far as `last`, a seam or the end of a tile.
  std::pair<coordinate, coordinate> stretch_from(std::size_t axis, coordinate first, coordinate last) const;

  std::size_t dimensions_;
  std::array<int, 3> powers_;  // Of two, for a tile's sides.
  triple reach_{};
  triple origin_{};
  triple length_{};  // Zero along an axis that has no seam.
};

}  // namespace topolife::detail
