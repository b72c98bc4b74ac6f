// Bert Chan's Lenia: Life with real states, a wide round neighbourhood, and small steps of time.
#pragma once

#include <topolife/rule.hpp>
#include <topolife/stencil.hpp>

#include <concepts>
#include <cstdint>
#include <vector>

namespace topolife::detail {

template <class T>
concept float_or_double = std::same_as<T, float> || std::same_as<T, double>;

}  // namespace topolife::detail

namespace topolife::rules {

/// How the weight rises and falls across one ring of the kernel, as q runs from 0 to 1.
enum class lenia_core : std::uint8_t {
  polynomial,   ///< (4q(1 - q))^4
  exponential,  ///< exp(4 - 1 / (q(1 - q)))
  step,         ///< 1 from q = 1/4 to 3/4, and 0 elsewhere.
  staircase     ///< The same, but 1/2 below 1/4, so that a cell counts itself.
};

/// How growth falls from 1 to -1 as the sum gets d widths from the centre.
enum class lenia_growth : std::uint8_t {
  polynomial,   ///< 2 max(0, 1 - d^2 / 9)^4 - 1
  exponential,  ///< 2 exp(-d^2 / 2) - 1
  step          ///< 1 as far as d = 1, and then -1.
};

/// By default, those under which Chan's Orbium glides.
struct lenia_parameters {
  /// How far the kernel reaches, in cells; at most 500.
  double radius = 13;
  /// The steps in a unit of time.
  double steps = 10;
  /// The height of each of the kernel's rings, innermost first.
  std::vector<double> rings{1.0};
  /// The sum at which a cell grows fastest.
  double centre = 0.15;
  double width = 0.015;
  lenia_core core = lenia_core::polynomial;
  lenia_growth growth = lenia_growth::polynomial;
};

/// A state from 0 to 1 grows or shrinks by the weighted mean of those around it.
template <detail::float_or_double Real = double>
class lenia {
 public:
  /// Throws an error that names a parameter which is out of range.
  explicit lenia(lenia_parameters parameters = {});

  const lenia_parameters& parameters() const { return parameters_; }

  /// The kernel on a square lattice of so many dimensions. Make the topology with this.
  stencil neighbours(std::size_t dimensions) const;

  /// The kernel on a tiling, such as `hexagonal`, by the distances between its centres when a tile's mean area is 1.
  stencil neighbours(const stencil& tiles) const;

  /// The kernel's height at so many cells from its middle, from which to weigh the links of any other space.
  double height_at(double distance) const;

  /// Throws unless a cell's weights add up to 1, or to less at an edge.
  any_rule on(const any_space& where) const;

  /// One cell's next state, given the weighted sum around it.
  Real operator()(Real self, Real sum) const;

 private:
  lenia_parameters parameters_;
};

}  // namespace topolife::rules

template <topolife::detail::float_or_double Real>
inline constexpr bool topolife::detail::is_fixed_rule<topolife::rules::lenia<Real>> = true;
