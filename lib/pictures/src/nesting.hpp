#pragma once

#include <topolife/lattice.hpp>
#include <topolife/polygon.hpp>

#include <array>

// Where the cells of a lattice lie on a page.
namespace topolife::detail {

/// How many blocks of a given side cover a window along each axis.
any_point blocks_across(const any_region& window, coordinate side = 1);

/// The display's layout: axes take turns to go across and down, and each pair is parted by a wider gap than the last.
/// A last axis that would make a long thin strip wraps into rows.
class nesting {
 public:
  nesting(const any_point& lengths, double side, double gap);

  double width() const { return size_[0]; }
  double height() const { return size_[1]; }
  vertex corner_of(const any_point& place) const;

 private:
  std::array<double, max_dimensions + 1> pitches_{};
  std::array<double, 2> size_;
  coordinate blocks_a_row_ = 0;  // Zero unless it wraps.
};

/// Cells of a tiling that are so far apart have the same shape.
point<2> period_of_shapes(const stencil& tiling);

/// A tiling of the plane, seen as a linear map: cell (x, y) lies about the image of (x + 1/2, y + 1/2).
struct tiling_basis {
  vertex origin;
  vertex across;
  vertex down;

  explicit tiling_basis(const stencil& tiling);

  vertex to_page(double x, double y) const;
  std::array<double, 2> to_lattice(const vertex& v) const;
};

}  // namespace topolife::detail
