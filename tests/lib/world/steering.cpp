// The choice of engine throughout a run, and the skipping of laps. Without them, most of these would not end.
#include "support/drawing.hpp"

namespace {

const auto a_glider = picture({".*.", "..*", "***"});

}  // namespace

TEST_CASE("a run moves to the engine that suits what the world has become") {
  const auto spread = [](bool alive, int live) { return alive != (live > 0 && live % 3 != 0); };
  const auto seed = world(torus({1500, 1500}), a_glider);
  CHECK(last_engine(seed | evolve(spread, 100)) == engine::tiles);
  const auto grown = seed | evolve(spread, 1200);
  CHECK(last_engine(grown) == engine::dense);
  CHECK(grown == (seed | evolve(spread, 1200, {.engine = engine::dense})));

  const auto lonely = world(torus({3000, 3000}), [](point<2> p) { return p[0] < 3 && p[1] == 0; });
  CHECK(last_engine(lonely | evolve(rules::conway)) == engine::dense);
  CHECK(last_engine(lonely | evolve(rules::conway, 5000)) == engine::tiles);
  CHECK((lonely | evolve(rules::conway, 500)) == lonely);

  // This rule reads too much of its neighbourhood to be anything but called.
  const auto scramble = declared(
      [](int self, const neighbourhood<int>& around) {
        for (const int other : around) self = ((self * 3) + other) % 251;
        return self;
      },
      {.states = 251});
  const auto dot = as<int>(world(torus({1100, 1000}), {{5, 5}}));
  CHECK(last_engine(dot | evolve(scramble, 5)) == engine::sparse);
  const auto blot = as<int>(world(box({30, 30}), soup(1)) | onto(dot.topology()));
  CHECK(choose_engine(blot, scramble).engine == engine::sparse);
  CHECK(last_engine(blot | evolve(scramble, 50)) == engine::loop);
}

TEST_CASE("cells that are far apart are listed rather than boxed") {
  const auto copy = rules::life_like({1}, {});
  const auto far = world(infinite<2>(offsets({{1'000'000, 1'000'000}})), a_glider);
  CHECK((far | evolve(copy, 10)) == (far | moved({-10'000'000, -10'000'000})));

  // A rule that draws runs in boxes, and one across the corner would be the whole torus.
  const auto corner = world(torus({1'000'000'000, 1'000'000'000}), a_glider);
  const auto drowsy = rules::asynchronous(rules::conway, 0.9);
  CHECK((corner | evolve(drowsy, 9)) == (corner | evolve(drowsy, 9, {.engine = engine::sparse})));
}

TEST_CASE("every engine that skips empty space skips laps too") {
  constexpr std::int64_t far = 1'000'000'000'000;
  const auto check = [](const auto& start, const any_rule& rule, std::int64_t steps, const auto& wanted) {
    for (const engine which : {engine::automatic, engine::tiles, engine::sparse}) {
      CAPTURE(to_string(which));
      const auto reached = start | evolve(rule, steps, {.engine = which});
      CHECK(reached.generation() == start.generation() + steps);
      CHECK(reached == wanted);
    }
  };
  for (const any_space& where : {any_space(torus({2003, 2003})), parse_topology("torus:infx64"),
                                 parse_topology("torus:200xinf"), any_space(klein({300, 300}))}) {
    const any_world start = world(infinite<2>(), a_glider) | onto(space<point<2>>(*where.lattice()));
    constexpr std::int64_t laps = far / 2400 * 2400;
    const any_world wanted =
        where.is_finite() && !where.contains(point{300, 0}) ? start : start | moved({laps / 4, laps / 4});
    check(start, rules::conway, laps + 3, wanted | evolve(rules::conway, 3));
  }

  const auto ship = world(parse_topology("box:infx9"),
                          std::vector<any_cell>{point{1, 2}, point{4, 2}, point{0, 3}, point{0, 4}, point{4, 4},
                                                point{0, 5}, point{1, 5}, point{2, 5}, point{3, 5}});
  check(ship, rules::conway, far, ship | moved({-far / 2, 0}));
  CHECK_THROWS_AS(
      std::ignore = (ship | moved({-(std::int64_t{3} << 60), 0}) | evolve(rules::conway, std::int64_t{3} << 60)),
      outgrown_error);

  // A lap is a whole number of the rule's periods.
  const auto rests = [](bool alive, int live, moment now) {
    return now.phase(3) == 0 ? alive : live == 3 || (alive && live == 2);
  };
  const auto tube = world(infinite<2>(), a_glider) | onto(grid({axis::unbounded(), axis::wrapped(16)}));
  check(tube, rests, 6 * far, tube | moved({far, far}));
}

TEST_CASE("on a bare function, laps are skipped only where the world stays in place") {
  const auto ring_in_line = [](point<1> p) {
    return p[0] >= 0 && p[0] < 7 ? std::vector{point{(p[0] + 6) % 7}, point{(p[0] + 1) % 7}} : std::vector<point<1>>{};
  };
  const auto parity = [](bool, int live) { return live == 1; };
  const auto start = world(ring_in_line, {{0}});
  CHECK((start | evolve(parity, 7'000'000'000'003)) == (start | evolve(parity, 3)));

  const auto walled = restricted(infinite<2>(), [](point<2> p) { return p[0] < 3001 || p[0] > 3002; });
  CHECK(population(world(walled, a_glider) | evolve(rules::conway, 1'000'000'000'000)) == 4);
}
