#include "support/checks.hpp"

#include <topolife/testing.hpp>

#include <sstream>

namespace {

std::vector<point<2>> octagons_and_squares(point<2> p) {
  std::vector around{p + point{1, 0}, p + point{-1, 0}, p + point{0, 1}, p + point{0, -1}};
  if ((p[0] + p[1]) % 2 == 0)
    around.insert(around.end(), {p + point{1, 1}, p + point{1, -1}, p + point{-1, 1}, p + point{-1, -1}});
  return around;
}

/// A row of bricks, in which every fifth is also joined to the one three along.
struct ladder {
  std::vector<point<2>> operator()(point<2> p) const {
    std::vector around{p + point{1, 0}, p + point{-1, 0}, p + point{0, 1}, p + point{0, -1}};
    const coordinate place = ((p[0] % 5) + 5) % 5;
    if (place == 0 || place == 3) around.push_back(p + point{place == 0 ? 3 : -3, 0});
    return around;
  }

  static polygon outline(point<2> p) {
    const auto [x, y] = std::pair(static_cast<double>(p[0]), static_cast<double>(p[1]));
    return {{2 * x, y}, {(2 * x) + 2, y}, {(2 * x) + 2, y + 1}, {2 * x, y + 1}};
  }
};

const auto replicator = [](bool, int live) { return live % 2 == 1; };

}  // namespace

TEST_CASE("a function that repeats is a stencil with the same links and outlines") {
  const stencil shape = periodic({5, 1}, ladder{});
  CHECK(shape.classes() == 3);
  CHECK(periodic({4, 2}, octagons_and_squares).classes() == 2);
  for (const point<2> cell : {point{0, 0}, point{-7, 3}, point{1'000'003, -9}}) {
    CHECK(std::ranges::equal(infinite<2>(shape)(cell), ladder{}(cell)));
    CHECK(infinite<2>(shape).outline(cell) == ladder::outline(cell));
  }
}

TEST_CASE("it runs on every lattice engine, whatever its period") {
  const auto wanted = live_cells(world(ladder{}, glider()) | evolve(replicator, 75));
  for (const engine which : {engine::tiles, engine::hashlife, engine::sparse}) {
    const auto start = world(infinite<2>(periodic({5, 1}, ladder{})), glider());
    CHECK(std::ranges::equal(live_cells(start | evolve(replicator, 75, {.engine = which})), wanted));
  }
  const auto wide = grid({axis::wrapped(400).from(-200), axis::open(200).from(-100)}, periodic({5, 1}, ladder{}));
  CHECK(std::ranges::equal(live_cells(world(wide, glider()) | evolve(replicator, 75, {.engine = engine::dense})),
                           wanted));
}

TEST_CASE("a function that does not repeat, or a gluing that does not fit it, is refused") {
  CHECK_REFUSED("does not repeat with the period (3, 1)", periodic({3, 1}, ladder{}));
  CHECK_REFUSED("% is negative",
                periodic({2}, [](point<1> p) { return std::array{p + point{p[0] % 2 == 1 ? -1 : 1}}; }));
  CHECK_REFUSED("at least 1", periodic({0, 1}, ladder{}));
  CHECK_REFUSED("limit", periodic({5000, 5000}, ladder{}));
  CHECK_REFUSED("nearest size that works is 15x7", torus({12, 7}, periodic({5, 1}, ladder{})));
  CHECK_REFUSED("nearest size that works is 8x7", moebius({7, 7}, periodic({2, 2}, octagons_and_squares)));
  CHECK(testing::check_laws(moebius({8, 7}, periodic({2, 2}, octagons_and_squares))));
}

TEST_CASE("a world on it is saved with its links") {
  const auto start = world(torus({20, 6}, periodic({5, 1}, ladder{})), soup(0.4));
  std::ostringstream out;
  write_document(out, {start, rules::conway}, file_format::rle);
  const document opened = parse_document(out.str());
  CHECK((opened.world | evolve(opened.rule, 3)) == any_world(start | evolve(rules::conway, 3)));
}
