// Each surface takes the unit square (u, v), and closes it up just as the gluing does.
#include "surface.hpp"

#include "nesting.hpp"
#include "shapes.hpp"

#include <complex>
#include <numbers>

namespace topolife::detail {
namespace {

constexpr double half_turn = std::numbers::pi;
constexpr double full_turn = 2 * half_turn;

/// A point at `reach` from the upright axis, `u` of the way round it.
vertex about_upright(double u, double reach, double height) {
  return {reach * std::sin(full_turn * u), height, reach * std::cos(full_turn * u)};
}

/// `aspect` is the square's height over its width, in the tiling's own units.
vertex on_cylinder(double u, double v, double aspect) { return about_upright(u, 1, (0.5 - v) * full_turn * aspect); }

vertex on_torus(double u, double v, double aspect) {
  const double tube = std::clamp(aspect, 0.15, 0.5);
  return about_upright(u, 1 - (tube * std::cos(full_turn * v)), tube * std::sin(full_turn * v));
}

vertex on_moebius_strip(double u, double v, double aspect) {
  const double out = (0.5 - v) * std::min(full_turn * aspect, 0.85);
  return about_upright(u, 1 + (out * std::cos(half_turn * u)), out * std::sin(half_turn * u));
}

/// A tube about half a figure of eight, which leaves the mouth as the body and comes back to it as the neck.
vertex on_klein_bottle(double u, double v, double /*aspect*/) {
  if (u < 0 || u >= 1) return on_klein_bottle(u - std::floor(u), -v, 0);
  const double t = (half_turn * u) - (0.4 * std::sin(full_turn * u));  // Slower at the lip, where the tube turns fast.
  const double tube = 0.6 - (((2 * t) - half_turn) * std::sqrt(t * (half_turn - t)) / 7);
  const vertex spine{2.8 * std::sin(t) * std::sin(t) * std::cos(t), 4.5 * std::sin(t)};
  const vertex outward{4.5 * std::cos(t), -2.8 * std::sin(t) * ((3 * std::cos(t) * std::cos(t)) - 1)};
  return spine + (tube * std::sin(full_turn * v) / length_of(outward) * outward) +
         vertex{0, 0, tube * std::cos(full_turn * v)};
}

/// Bryant and Kusner's form, which takes a disc and joins opposite points of its edge.
vertex on_boys_surface(double u, double v, double /*aspect*/) {
  const double x = std::clamp((2 * u) - 1, -1.0, 1.0);
  const double y = std::clamp((2 * v) - 1, -1.0, 1.0);
  const std::complex w(x * std::sqrt(1 - (y * y / 2)), y * std::sqrt(1 - (x * x / 2)));
  const std::complex cube = w * w * w;
  const std::complex below = (cube * cube) + (std::sqrt(5.0) * cube) - 1.0;
  const vertex g{-1.5 * ((w - (cube * w * w)) / below).imag(), ((1.0 + (cube * cube)) / below).imag() - 0.5,
                 -1.5 * ((w + (cube * w * w)) / below).real()};
  return (-1 / std::pow(length_of(g), 2)) * g;
}

/// The diagonal runs from pole to pole, and every cell has the same area.
vertex on_sphere(double u, double v, double /*aspect*/) {
  u = std::clamp(u, 0.0, 1.0);
  v = std::clamp(v, 0.0, 1.0);
  const double breadth = std::min(u + v, 2 - u - v);
  const double height = std::copysign(1 - (breadth * breadth), 1 - u - v);
  return about_upright(breadth > 0 ? (u - v) / breadth / 2 : 0, std::sqrt(1 - (height * height)), height);
}

}  // namespace

embedding surface_of(const lattice& grid) {
  if (grid.dimensions() != 2 || !grid.extent()) return {};
  // The axis that goes round is the one that flips, or else the first that wraps.
  const std::vector<axis>& axes = grid.axes();
  const bool is_transposed = axes[0].flips == 0 && (axes[1].flips != 0 || axes[0].ends == gluing::open);
  const axis& round = axes[is_transposed ? 1 : 0];
  const axis& other = axes[is_transposed ? 0 : 1];
  constexpr coordinate fewest_cells_round = 4;
  if (round.ends == gluing::open || round.length < fewest_cells_round) return {};
  if (other.ends != gluing::open && other.length < fewest_cells_round) return {};

  auto* shape = other.ends == gluing::open ? on_cylinder : on_torus;
  if (round.flips != 0) shape = other.ends == gluing::open ? on_moebius_strip : on_klein_bottle;
  if (other.flips != 0) shape = on_boys_surface;
  if (round.ends == gluing::folded) shape = on_sphere;

  const auto width = static_cast<double>(round.length);
  const auto height = static_cast<double>(other.length);
  const tiling_basis basis(grid.stencil());
  const double stretch = std::pow(basis.down.y / basis.across.x, is_transposed ? -1 : 1);
  // A shift is spread evenly along the way to its seam. Across a flip, half of it on each side does the same.
  const auto sideways = static_cast<double>(round.shift.at(is_transposed ? 0 : 1));
  const auto onward = static_cast<double>(other.shift.at(is_transposed ? 1 : 0));
  return [=, flips = round.flips != 0](double x, double y) {
    if (is_transposed) std::swap(x, y);
    const double drift = flips ? -sideways / 2 : sideways * x / width;
    return shape((x + (onward * y / height)) / width, (y + drift) / height, stretch * height / width);
  };
}

}  // namespace topolife::detail
