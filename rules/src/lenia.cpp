#include <topolife/rules/lenia.hpp>

#include "base/text/message.hpp"
#include "round_kernel.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace topolife::rules {
namespace {

void require_between(std::string_view name, double value, double least, double most) {
  const bool is_in_range = value >= least && value <= most;
  if (!is_in_range) detail::fail("Lenia's ", name, " must be from ", least, " to ", most, ", not ", value);
}

lenia_parameters checked_parameters(lenia_parameters given) {
  require_between("radius", given.radius, 1, 500);
  require_between("steps", given.steps, 1, 1e9);
  require_between("centre", given.centre, 0, 1);
  require_between("width", given.width, 1e-9, 1);
  for (const double height : given.rings) require_between("rings", height, 0, 1e9);
  if (std::ranges::none_of(given.rings, [](double height) { return height > 0; }))
    detail::fail("Lenia's rings must have at least one height above 0");
  return given;
}

double height_of_core(lenia_core core, double q) {
  if (core == lenia_core::polynomial) return std::pow(4 * q * (1 - q), 4);
  if (core == lenia_core::exponential) return q == 0 ? 0 : std::exp(4 - (1 / (q * (1 - q))));
  if (q < 0.25) return core == lenia_core::staircase ? 0.5 : 0;
  return q <= 0.75 ? 1 : 0;
}

template <std::floating_point Real>
class lenia_step {
 public:
  explicit lenia_step(const lenia_parameters& given)
      : growth_(given.growth),
        time_step_(static_cast<Real>(1 / given.steps)),
        centre_(static_cast<Real>(given.centre)),
        width_(static_cast<Real>(given.width)),
        sharpness_(static_cast<Real>(1 / ((growth_ == lenia_growth::polynomial ? 9 : 2) * given.width * given.width))) {
  }

  Real operator()(Real self, Real sum) const {
    if (growth_ == lenia_growth::polynomial) return by_polynomial(self, sum);
    const Real miss = sum - centre_;
    if (growth_ == lenia_growth::step) return grown(self, std::abs(miss) <= width_ ? 1 : -1);
    return grown(self, (2 * std::exp(-miss * miss * sharpness_)) - 1);
  }

  Real by_polynomial(Real self, Real sum) const {
    const Real miss = sum - centre_;
    const Real parabola = 1 - (miss * miss * sharpness_);
    const Real hump = (parabola + std::abs(parabola)) / 2;  // Of `max`, GCC would make a branch.
    return grown(self, (2 * (hump * hump) * (hump * hump)) - 1);
  }

 private:
  Real grown(Real self, Real growth) const {
    return std::min(Real{1}, std::max(Real{0}, self + (time_step_ * growth)));
  }

  lenia_growth growth_;
  Real time_step_;
  Real centre_;
  Real width_;
  Real sharpness_;
};

/// Apart from the other curves, the polynomial has a loop with no branches, which is vectorised.
template <std::floating_point Real>
any_rule rule_of_step(const lenia_parameters& given) {
  const lenia_step<Real> step(given);
  if (given.growth != lenia_growth::polynomial) return detail::fixed_rule(step);
  return detail::fixed_rule([step](Real self, Real sum) { return step.by_polynomial(self, sum); });
}

void require_total_of_one(double total) {
  constexpr double tolerance = 1e-4;  // Enough for weights that were worked out as floats.
  if (std::abs(total - 1) <= tolerance) return;
  detail::fail("Lenia needs a cell's weights to add up to 1, but here they add up to ", total,
               "; make the topology with the rule's neighbours()");
}

void require_kernel(const any_space& where) {
  const auto total_at = [&where](const any_cell& cell) {
    const auto weights = where.weights(cell);
    return std::accumulate(weights.begin(), weights.end(), 0.0);
  };
  if (const auto& grid = where.lattice()) {
    const stencil& shape = grid->stencil();
    if (!shape.has_weights()) return require_total_of_one(shape.size(grid->dimensions()));
    for (std::size_t number = 0; number < shape.classes(); ++number) {
      const std::span<const double> weights = shape.weights_of_class(number);
      require_total_of_one(std::accumulate(weights.begin(), weights.end(), 0.0));
    }
  } else if (where.is_finite()) {
    // A cell at an edge may have lost some of its links.
    std::optional<double> greatest;
    for (const any_cell& cell : where.cells()) greatest = std::max(greatest, std::optional(total_at(cell)));
    require_total_of_one(greatest.value_or(1));
  } else if (!where.has_weights()) {
    detail::fail("Lenia needs a cell's weights to add up to 1, but this topology has no weights");
  } else if (const std::optional<any_cell> origin = where.origin()) {
    // This one may be at an edge too, so only an excess is sure to be wrong.
    require_total_of_one(std::max(total_at(*origin), 1.0));
  }
}

}  // namespace

template <detail::float_or_double Real>
lenia<Real>::lenia(lenia_parameters parameters) : parameters_(checked_parameters(std::move(parameters))) {}

template <detail::float_or_double Real>
Real lenia<Real>::operator()(Real self, Real sum) const {
  return lenia_step<Real>(parameters_)(self, sum);
}

template <detail::float_or_double Real>
double lenia<Real>::height_at(double distance) const {
  const auto rings = static_cast<double>(parameters_.rings.size());
  // With the division last, a cell that lies just on a step of the core is found to be exactly there.
  const double across = rings * std::abs(distance) / parameters_.radius;
  const bool is_within = across < rings;
  if (!is_within) return 0;
  const double ring = std::floor(across);
  return parameters_.rings[static_cast<std::size_t>(ring)] * height_of_core(parameters_.core, across - ring);
}

template <detail::float_or_double Real>
stencil lenia<Real>::neighbours(std::size_t dimensions) const {
  return detail::on_square_lattice({parameters_.radius, std::bind_front(&lenia::height_at, this)}, dimensions);
}

template <detail::float_or_double Real>
stencil lenia<Real>::neighbours(const stencil& tiles) const {
  return detail::on_tiling({parameters_.radius, std::bind_front(&lenia::height_at, this)}, tiles);
}

template <detail::float_or_double Real>
any_rule lenia<Real>::on(const any_space& where) const {
  require_kernel(where);
  return rule_of_step<Real>(parameters_);
}

template class lenia<float>;
template class lenia<double>;

}  // namespace topolife::rules
