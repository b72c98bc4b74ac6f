#include "support/checks.hpp"

#include <numeric>
#include <set>

namespace {

/// Its growth is gentle, so that few states are clipped and rounding errors stay small.
const rules::lenia_parameters gentle_lenia{.radius = 4, .rings = {1, 0.5}, .centre = 0.3, .width = 0.1};

template <std::floating_point Real>
double gap_from_reference(const any_space& where, const rules::lenia<Real>& rule) {
  const auto start = as<Real>(world(where, soup(0.3, 1)));
  const auto after = [&](engine chosen) {
    std::vector<Real> states(where.cells().size());
    copy_states(start | evolve(rule, 3, {.engine = chosen}), states);
    return states;
  };
  const std::vector<Real> fast = after(engine::loop);
  const std::vector<Real> slow = after(engine::reference);
  double gap = 0;
  for (std::size_t k = 0; k < fast.size(); ++k) gap += std::abs(static_cast<double>(fast[k] - slow[k]));
  return gap;
}

TEST_CASE("Lenia, with steps for its curves, is Conway's Life") {
  const rules::lenia life({.radius = 2,
                           .steps = 1,
                           .centre = 0.35,
                           .width = 0.07,
                           .core = rules::lenia_core::staircase,
                           .growth = rules::lenia_growth::step});
  CHECK(life.neighbours(2).size(2) == 9);
  const auto later = as<double>(world(klein({20, 15}, life.neighbours(2)), soup(0.4, 1))) | evolve(life, 30);
  const auto expected = world(klein({20, 15}), soup(0.4, 1)) | evolve(rules::conway, 30);
  CHECK(live_cells(later) == live_cells(expected));
  CHECK(total(later) == population(expected));

  const auto far = as<double>(world(infinite<2>(life.neighbours(2)), glider())) | evolve(life, 40);
  CHECK(live_cells(far) == live_cells(world(infinite<2>(), glider({10, 10}))));
}

TEST_CASE("Lenia's curves") {
  CHECK(rules::lenia({.radius = 8, .rings = {1, 0.5}}).height_at(5) == doctest::Approx(0.5 * 81 / 256));
  CHECK(rules::lenia({.radius = 8, .core = rules::lenia_core::exponential}).height_at(2) == doctest::Approx(0.263597));
  const rules::lenia square({.radius = 8, .core = rules::lenia_core::step});
  CHECK(square.height_at(1.9) + square.height_at(6.1) == 0);
  CHECK(square.height_at(2) + square.height_at(6) == 2);

  const rules::lenia usual;
  CHECK(usual(0.5, 0.165) == doctest::Approx(0.4 + (0.2 * 4096 / 6561)));
  CHECK(rules::lenia({.growth = rules::lenia_growth::exponential})(0.5, 0.165) == doctest::Approx(0.521306));
  CHECK(usual(0.95, 0.15) == 1);
  CHECK(usual(0.05, 0.9) == 0);
}

TEST_CASE("Lenia's kernel covers as many cells on any tiling, with few different weights") {
  const rules::lenia usual;
  CHECK(usual.neighbours(2).size(2) == 516);
  CHECK(rules::lenia({.radius = 27}).neighbours(2).size(2) == 2284);

  const auto weights_on = [&](const stencil& tiles) {
    const stencil kernel = usual.neighbours(tiles);
    std::set<double> distinct;
    for (std::size_t number = 0; number < kernel.classes(); ++number) {
      const std::span<const double> weights = kernel.weights_of_class(number);
      CHECK(std::accumulate(weights.begin(), weights.end(), 0.0) == doctest::Approx(1));
      CHECK(weights.size() == doctest::Approx(530).epsilon(0.03));
      distinct.insert(weights.begin(), weights.end());
    }
    return distinct.size();
  };
  // So many numbers from 1 to 146 are of the form x^2 + xy + y^2.
  CHECK(weights_on(hexagonal) == 49);
  CHECK(weights_on(hexagonal_rows) == 49);
  weights_on(tiling("3.3.4.3.4"));
}

TEST_CASE("Lenia's loop agrees with the reference") {
  const rules::lenia rule(gentle_lenia);
  CHECK(gap_from_reference(torus({21, 10}, rule.neighbours(2)), rule) < 1e-10);
  CHECK(gap_from_reference(klein({13, 11}, rule.neighbours(2)), rule) < 1e-10);
  CHECK(gap_from_reference(torus({12, 10}, rule.neighbours(hexagonal)), rule) < 1e-10);
  CHECK(gap_from_reference(klein({12, 10}, rule.neighbours(triangular)), rule) < 1e-10);
  CHECK(gap_from_reference(torus({7, 5, 4}, rule.neighbours(3)), rule) < 1e-10);
  CHECK(gap_from_reference(box({12, 10}, rule.neighbours(2)), rules::lenia<float>(gentle_lenia)) < 1e-3);
}

TEST_CASE("Lenia takes any kernel whose weights add up to 1, and refuses the rest") {
  const rules::lenia rule(gentle_lenia);
  const auto even = torus({5, 5}, weighted(moore, [](point<2>) { return 0.125; }));
  CHECK_NOTHROW(rule.on(even));
  CHECK_NOTHROW(rule.on(finite({{0, 0}, {1, 0}, {2, 0}}, infinite<2>(weighted(moore, [](point<2>) { return 0.5; })))));
  CHECK_REFUSED("add up to 8", world<point<2>, double>(torus({5, 5})) | evolve(rule));
  CHECK_REFUSED("add up to 6", rule.on(geodesic(2)));
  CHECK_REFUSED("no weights", rule.on(hyperbolic(7, 3)));
  static_assert(!std::invocable<decltype(evolve(rule)), world<point<2>, float>>);

  CHECK_REFUSED("radius", rules::lenia({.radius = 0}));
  CHECK_REFUSED("steps", rules::lenia({.steps = 0.1}));
  CHECK_REFUSED("rings", rules::lenia({.rings = {}}));
  CHECK_REFUSED("width", rules::lenia({.width = std::nan("")}));
  CHECK_REFUSED("no cell any weight", rules::lenia({.radius = 1}).neighbours(2));
  CHECK_REFUSED("dimensions", rule.neighbours(17));
}

}  // namespace
