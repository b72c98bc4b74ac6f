#include "support/checks.hpp"

#include <cmath>
#include <complex>
#include <map>

namespace {

using reals = world<any_cell, double>;

constexpr auto diffusion = [](double self, const neighbourhood<double>& around) {
  return self + (0.05 * around.sum([self](double other) { return other - self; }));
};

constexpr auto squashing = [](double self, double sum) { return (0.5 * self) + (sum / (1 + std::abs(sum))); };

double speckle(const any_cell& cell) {
  const std::size_t hash = std::hash<any_cell>{}(cell) >> 8;
  return hash % 3 == 0 ? 0 : (static_cast<double>(hash % 1000) / 500) - 0.7;
}

reals speckled(const any_space& where) { return where.is_finite() ? reals(where, speckle) : patch(where, 2, speckle); }

double furthest_apart(const reals& one, const reals& other) {
  return total(combine(one, other, [](double a, double b) { return std::abs(a - b); }));
}

stencil bumps(int radius) {
  return weighted(circular(radius),
                  [](point<2> p) { return 0.01 * static_cast<double>(1 + ((p[0] * p[0]) + (p[1] * p[1])) % 5); });
}

/// It has no symmetry at all.
double lopsided(const any_point& offset) { return 0.01 * static_cast<double>(9 + (2 * offset[0]) + offset[1]); }

struct uneven_line {
  std::vector<weighted_link<int>> operator()(int i) const { return {{i - 1, 0.25}, {i + 1, 0.5 + (i & 1)}}; }
  static int origin() { return 0; }
};

std::vector<any_space> spaces_of_every_kind() {
  const auto strength = [](int cell, int other) { return 0.1 * (1 + ((cell + (2 * other)) % 5)); };
  const auto holes = [](point<2> p) { return (p[0] * 7 + p[1] * 3) % 11 != 0; };
  return {torus({40, 5}, von_neumann),
          box({14, 6}),
          klein({36, 7}, bumps(3)),
          box({9, 8}, weighted(moore(2), 2, lopsided)),
          torus({5, 4}, bumps(4)),
          torus({70, 4}, weighted(moore, 2, lopsided)),
          torus({12, 6}, weighted(triangular, 2, lopsided)),
          torus({6, 5, 4}),
          restricted(box({30, 6}), holes),
          geodesic(3),
          weighted(geodesic(14), strength),
          weighted(graph({{0, 1}, {1, 2}, {1, 3}, {3, 0}, {4, 1}}), strength),
          infinite<1>(),
          infinite<2>(hexagonal_rows),
          infinite<2>(bumps(2)),
          infinite<2>(triangular_edges),
          infinite<4>(von_neumann),
          grid({axis::unbounded(), axis::wrapped(5)}),
          grid({axis::unbounded(), axis::open(3)}),
          torus({1'000'000, 1'000'000}),
          hyperbolic(4, 5),
          uneven_line{}};
}

}  // namespace

TEST_CASE("every engine gives what the reference does, on real numbers") {
  const auto drawing = [](double self, double sum, moment now) {
    return now.chance(0.4) ? 0.3 * sum : self * now.phase(2);
  };
  const std::vector<any_rule> some_rules{diffusion, squashing, seeded(drawing, 5),
                                         rules::asynchronous(squashing, 0.5, 3),
                                         rules::alternating(rules::where(soup(0.03, 1), drawing, squashing),
                                                            rules::where(soup(0.5, 2), diffusion, drawing))};
  for (int number = 0; const any_space& where : spaces_of_every_kind()) {
    ++number;
    CAPTURE(number);
    const bool is_vast = where.is_finite() && where.cells().size() > 1'000'000;
    const reals start = is_vast ? patch(where, 2, speckle) : speckled(where);
    for (const any_rule& rule : some_rules) {
      const reals expected = start | evolve(rule, 2, {.engine = is_vast ? engine::sparse : engine::reference});
      REQUIRE(furthest_apart(start, expected) > 0.01);
      for (const engine which : {engine::automatic, engine::sparse, engine::light_cone}) {
        CAPTURE(to_string(which));
        if (is_vast && which == engine::light_cone) continue;
        CHECK(furthest_apart(start | evolve(rule, 2, {.engine = which}), expected) < 1e-10);
      }
    }
  }
}

TEST_CASE("the reference gives each cell the weighted sum of its neighbours") {
  for (const any_space& where : spaces_of_every_kind()) {
    if (!where.is_finite() || where.cells().size() > 500) continue;
    const reals next = speckled(where) | evolve(squashing, 1, {.engine = engine::reference});
    for (const any_cell& cell : where.cells()) {
      double sum = 0;
      for (std::size_t link = 0; const any_cell& other : where(cell))
        sum += where.weights(cell)[link++] * speckle(other);
      REQUIRE(next(cell) == doctest::Approx(squashing(speckle(cell), sum)));
    }
  }
}

TEST_CASE("heat is conserved in any space whose weights are even") {
  for (const any_space& where :
       std::vector<any_space>{klein({20, 9}, bumps(2)), geodesic(4), infinite<2>(), hyperbolic(7, 3)}) {
    const reals start = speckled(where);
    CHECK(total(start | evolve(diffusion, where.lattice() ? 40 : 3)) == doctest::Approx(total(start)).epsilon(1e-12));
  }
}

TEST_CASE("one engine gives the same bits on any number of threads and in any number of calls") {
  for (const any_space& where : std::vector<any_space>{torus({300, 260}), torus({200, 60}, bumps(9)), infinite<2>()}) {
    const reals start = speckled(where);
    const int steps = where.is_finite() ? 2 : 30;
    const any_rule rule = where.is_finite() ? rules::asynchronous(squashing, 0.9) : any_rule(diffusion);
    reals stepped = start;
    for (int step = 0; step < steps; ++step) stepped = stepped | evolve(rule, 1, {.threads = 1});
    CHECK((stepped == (start | evolve(rule, steps, {.threads = 3}))));
  }
}

TEST_CASE("a rule of values may ask all that a rule of bytes may") {
  const auto asking = []<class State>(point<2> p, State self, const neighbourhood<State>& around) {
    int answer = around.count(2) + static_cast<int>(around.at({1, 0}) + around[1] + around.at({0, 0}));
    for (const State other : around) answer += other == self ? 1 : 0;
    return static_cast<State>((answer + static_cast<int>(around.size()) + (p[0] * p[1])) % 4);
  };
  const auto on_floats = typed<point<2>, float, neighbourhood<float>>(asking);
  const auto on_bytes = typed<point<2>, any_state, neighbourhood<any_state>>(asking);
  const auto is_in_disc = [](point<2> p) { return p[0] + p[1] > 0; };
  for (const space<point<2>>& where : {torus({70, 5}), box({20, 5}), restricted(box({9, 9}), is_in_disc)}) {
    const auto start = world(where, mixed_soup({0.3, 0.3}));
    CHECK(as<any_state>(as<float>(start) | evolve(on_floats, 3)) == (start | evolve(on_bytes, 3)));
  }
  const auto start = world(infinite<2>(), mixed_soup({0.3, 0.3}));
  const auto in_box = cropped({{1, 1}, {9, 5}});
  CHECK(as<any_state>(as<float>(start) | evolve(on_floats, 1) | in_box) == (start | evolve(on_bytes, 1) | in_box));
}

TEST_CASE("draws are the same for every type of state") {
  const auto flipping = []<class State>(State self, int live, moment now) {
    return static_cast<State>(live > 0 && now.chance(0.3) ? now.pick(3) : static_cast<int>(self));
  };
  for (const any_space& where : std::vector<any_space>{torus({140, 4}), geodesic(2), infinite<2>(), hyperbolic(7, 3)}) {
    const any_world start = patch(where, 2, soup(0.5));
    const auto later = as<double>(start) | evolve(seeded(typed<double, int, moment>(flipping), 7), 3);
    CHECK(as<any_state>(later) == (start | evolve(seeded(typed<any_state, int, moment>(flipping), 7), 3)));
  }
}

TEST_CASE("an endless world of values stays lazy, through edits and changes of rule") {
  for (const any_space& where : std::vector<any_space>{infinite<2>(), infinite<2>(triangular_edges)}) {
    const any_cell middle = point<2>{1, 1};
    const auto history = [&](const reals& w) {
      return (w | evolve(diffusion, 2)).with(middle, 9.0) | evolve(squashing);
    };
    const reals lazy = history(reals(where, speckle));
    const reals listed = history(reals(where, speckle) | cropped({{-8, -8}, {8, 8}}));
    CHECK(!has_population(lazy));
    CHECK_REFUSED("no finite answer", total(lazy));
    CHECK(furthest_apart(lazy | cropped({{-2, -2}, {3, 3}}), listed | cropped({{-2, -2}, {3, 3}})) < 1e-12);
    CHECK(lazy(middle) == doctest::Approx(listed(middle)));
  }
}

TEST_CASE("empty space may change, or come to life") {
  const auto warming = [](double self, double sum) { return 1 + (0.5 * self) + (0.01 * sum); };
  for (const any_space& where : std::vector<any_space>{infinite<2>(), infinite<4>(von_neumann)}) {
    const reals later = speckled(where) | evolve(warming, 2);
    CHECK(background(later) == doctest::Approx(1.58));
    CHECK(furthest_apart(later, speckled(where) | evolve(warming, 2, {.engine = engine::reference})) < 1e-12);
    CHECK_REFUSED("no end", total(later));
  }
  CHECK(!has_population(speckled(hyperbolic(7, 3)) | evolve(warming)));
  CHECK_REFUSED("bring empty space to life", speckled(hyperbolic(7, 3)) | evolve(warming, 1, {.engine = engine::loop}));

  const auto sparking = [](double self, double, moment now) {
    return now.generation() == 3 && now.chance(0.5) ? 1 : self;
  };
  CHECK(has_population(speckled(infinite<2>()) | evolve(sparking, 3)));
  CHECK(!has_population(speckled(infinite<2>()) | evolve(sparking, 4)));
}

TEST_CASE("an engine or a rule that takes only bytes refuses values by name") {
  const reals start = speckled(torus({8, 8}));
  CHECK_REFUSED("fit a byte", start | evolve(diffusion, 1, {.engine = engine::dense}));
  CHECK_REFUSED("convert them", start | evolve(any_rule(rules::conway)));
  CHECK_REFUSED("another type of state", any_world(world(torus({8, 8}), soup(0.5))) | evolve(any_rule(diffusion)));
  CHECK_REFUSED("one type of state", rules::alternating(diffusion, rules::conway));
  CHECK_REFUSED("noisy", rules::noisy(diffusion, 0.1));
  CHECK(choose_engine(start, diffusion).engine == engine::loop);
}

TEST_CASE("a search ends although its world overflows") {
  const auto exploding = [](double self, double sum) { return 1e100 * (self + sum) - self; };
  const auto flipping = [](double self, double /*sum*/) { return -1e100 * self; };
  const reals finite_start = speckled(torus({8, 8}));
  const reals ruined = finite_start | until_still(exploding);
  CHECK(std::isnan(total(ruined)));
  CHECK(find_cycle(finite_start, exploding) == cycle{ruined.generation(), 1, {0, 0}});
  CHECK_REFUSED("overflowed", finite_start | until_still(flipping, 1'000'000'000));
}

TEST_CASE("cycles of values are found, in place and on the move") {
  using wave = std::complex<double>;
  const auto turning = [](wave, const neighbourhood<wave>& around) { return wave(0, 1) * around.at({-1}); };
  const std::map<point<1>, wave> pulse{{{0}, {1, 2}}, {{2}, {-3, 0}}};
  CHECK(find_cycle(world(infinite<1>(), pulse), turning) == cycle{0, 4, {4}});
  CHECK(find_cycle(world(torus({6}), pulse), turning) == cycle{0, 12, {0}});
  CHECK(!find_cycle(world(torus({6}), pulse), turning, 11));
  CHECK((world(torus({6}), pulse) | evolve(turning, 1'200'000'000'001))({1}) == wave(-2, 1));
}

TEST_CASE("a kernel may be wider than a tile") {
  const stencil column = weighted(offsets({{0, -40}, {0, -9}, {0, 1}, {0, 2}, {0, 3}, {0, 35}}), 2, lopsided);
  const reals start = speckled(infinite<2>(column));
  CHECK(furthest_apart(start | evolve(squashing, 3), start | evolve(squashing, 3, {.engine = engine::reference})) <
        1e-12);
}
