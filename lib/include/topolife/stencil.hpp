#pragma once

#include <topolife/point.hpp>
#include <topolife/polygon.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace topolife {

/// Where a lattice cell's neighbours are, relative to the cell.
class stencil {
 public:
  /// How a ball measures an offset: its largest coordinate, their sum, or its length rounded to the nearest integer.
  enum class norm : std::uint8_t { chebyshev, manhattan, euclidean };

  /// The outline of the cell at a point of the plane, with neighbours in a row one unit apart.
  using tiling = polygon (*)(point<2>);

  /// Every offset but zero within `radius`, in any dimension. They are listed only on demand.
  static stencil ball(norm measure, int radius);

  /// These offsets, in this order. An offset may repeat, and may be zero.
  static stencil listed(std::vector<any_point> offsets, tiling outline = nullptr);

  /// `even` for a cell whose coordinates, times `weights`, have an even sum, and `odd` for the others.
  static stencil by_parity(const any_point& weights, std::vector<any_point> even, std::vector<any_point> odd,
                           tiling outline = nullptr);

  /// The norm, if this is a ball.
  std::optional<norm> measure() const { return measure_; }

  /// The dimension of the listed offsets; zero for a ball, which suits any.
  std::size_t dimensions() const { return dimensions_; }

  /// The furthest that any offset goes along `axis`.
  coordinate reach(std::size_t axis) const;

  /// How many offsets there are (in the longer list, if there are two), without listing them.
  int size(std::size_t dimensions) const;

  bool has_parity() const { return weights_.size() != 0; }
  bool is_odd(std::span<const coordinate> cell) const;

  /// The offsets of even or of odd cells. A ball's come in ascending order, x fastest.
  std::vector<any_point> offsets(std::size_t dimensions, bool odd = false) const;

  bool is_tiling() const { return outline_ != nullptr; }

  /// The outline of a cell in two dimensions: a unit square, unless a tiling was given.
  polygon outline(point<2> cell) const;

  friend bool operator==(const stencil&, const stencil&) = default;

 private:
  stencil() = default;

  std::optional<norm> measure_;
  int radius_ = 0;
  std::size_t dimensions_ = 0;
  any_point weights_;
  std::array<std::vector<any_point>, 2> lists_;
  tiling outline_ = nullptr;
};

}  // namespace topolife
