// Every engine equals the reference, on random lattices and rules, on each instruction set that the processor has.
#include "support/random_worlds.hpp"
#include "topology/geometry.hpp"

#include <topolife/testing.hpp>

#include <hwy/targets.h>

#include <map>
#include <numeric>

namespace {

using testing::for_all;

/// How many trials each engine has really run, since one that refuses a world is not compared on it.
using tally = std::map<engine, int>;

/// Rules are compiled once for each topology, so each instruction set gets a start that is made afresh. Also checks
/// that steps compose, so that each engine takes up a world that each other has left.
void check_engines(const std::function<any_world()>& make_start, const any_rule& rule, int steps,
                   std::initializer_list<engine> engines, tally& ran) {
  const any_world start = make_start();
  const any_world wanted = start | evolve(rule, steps, {.engine = engine::reference});
  const int first = any_from(0, steps);
  any_world halfway = start | evolve(rule, first);
  for (const engine which : engines) {
    if (message_of([&] { return choose_engine(start, rule, {.engine = which}); }) != "nothing") continue;
    ++ran[which];
    if ((halfway | evolve(rule, steps - first, {.engine = which})) != wanted) RC_FAIL(std::string(to_string(which)));
    halfway = start | evolve(rule, first, {.engine = which});

    const bool is_scalar = which == engine::sparse || which == engine::light_cone || which == engine::loop;
    if (is_scalar) continue;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      const bool agrees = (make_start() | evolve(rule, steps, {.engine = which})) == wanted;
      hwy::SetSupportedTargetsForTest(0);
      if (!agrees) RC_FAIL(std::string(to_string(which)) + " differs on " + hwy::TargetName(target));
    }
  }
}

}  // namespace

TEST_CASE("on bounded lattices") {
  tally ran;
  CHECK(for_all(
      [&ran] {
        const lattice grid = draw_bounded_lattice();
        const any_rule rule = draw_rule(static_cast<std::size_t>(grid.stencil().size(grid.dimensions())), false);
        const auto states = draw_states(rule.states());
        check_engines([&] { return any_world(any_space(grid), states); }, rule, any_from(1, 3),
                      {engine::dense, engine::loop, engine::light_cone}, ran);
      },
      {.trials = 400}));
  CHECK(ran[engine::dense] >= 320);
  CHECK(ran[engine::loop] == 400);
  CHECK(ran[engine::light_cone] == 400);
}

// Some kinds of cell occur only where a seam's shift carries a neighbour past an open edge.
TEST_CASE("a rule of the degree, on lattices with shifted seams") {
  const auto shifted = world(grid({axis::wrapped(10).shifting(1, 5), axis::open(20)}));
  CHECK(population(shifted | evolve([](bool, const neighbourhood<bool>& around) { return around.size() == 7; })) == 2);
  CHECK(for_all(
      [] {
        axis seam = axis::wrapped(any_from(1, 6)).shifting(1, any_from(-12, 12));
        if (one_in(3)) seam = seam.flipping(1);
        const auto start = world(space<point<2>>(lattice({seam, axis::open(any_from(1, 25))}, draw_stencil(2))));
        const std::size_t degree =
            start.topology()({any_from<coordinate>(0, seam.length - 1), 0}).size() + any_from<std::size_t>(0, 2);
        const auto rule = [degree](bool, const neighbourhood<bool>& around) { return around.size() == degree; };
        return (start | evolve(rule)) == (start | evolve(rule, 1, {.engine = engine::reference}));
      },
      {.trials = 150}));
}

TEST_CASE("tiles on small bounded lattices") {
  tally ran;
  CHECK(for_all(
      [&ran] {
        const lattice grid = draw_bounded_lattice();
        RC_PRE(any_space(grid).cells().size() < 1000);
        const any_rule rule = draw_rule(static_cast<std::size_t>(grid.stencil().size(grid.dimensions())), true);
        const auto states = draw_states(rule.states());
        check_engines([&] { return any_world(any_space(grid), states); }, rule, any_from(1, 3), {engine::tiles}, ran);
      },
      {.trials = 100}));
  CHECK(ran[engine::tiles] >= 60);
}

// These are too large for the reference, so tiles are held to the dense engine.
TEST_CASE("tiles follow a few patches of life across every kind of edge") {
  int ran = 0;
  CHECK(for_all(
      [&ran] {
        const std::size_t dimensions =
            std::array<std::size_t, 12>{1, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2}.at(any_from(0UL, 11UL));
        std::vector<axis> axes;
        while (axes.size() < dimensions) {
          const coordinate length = any_from(192, dimensions == 3 ? 196 : 250);
          axes.push_back((one_in(3) ? axis::open(length) : axis::wrapped(length)).from(any_from(-50, 50)));
        }
        for (std::size_t number = 0; number < dimensions && dimensions > 1; ++number) {
          if (axes[number].ends != gluing::wrapped) continue;
          if (one_in(3)) axes[number] = axes[number].flipping((number + 1) % dimensions);
          if (number == 0 && one_in(3)) axes[number] = axes[number].shifting(1, any_from(-70, 70));
        }
        if (dimensions == 2 && one_in(8)) axes.assign(2, axis::folded(any_from(192, 250)));
        const lattice grid(axes, dimensions == 3 ? moore : draw_stencil(dimensions));
        const any_rule rule = dimensions == 3
                                  ? any_rule(rules::life_like({4}, {4, 5, 6}))
                                  : draw_rule(static_cast<std::size_t>(grid.stencil().size(dimensions)), true);

        std::vector<std::pair<any_cell, any_state>> cells;
        const auto states = draw_states(rule.states());
        for (int patch = any_from(1, 3); patch > 0; --patch) {
          any_point corner = any_point::filled(dimensions);
          for (std::size_t k = 0; k < dimensions; ++k)
            corner[k] = axes[k].origin + (one_in(3) ? any_from(0, 180) : any_from(-20, 12));
          detail::for_each_point(detail::box_at(corner, any_point::filled(dimensions, 7)), [&](const any_point& place) {
            if (const auto cell = grid.resolve(place)) cells.emplace_back(*cell, states(*cell));
          });
        }
        const any_world start(any_space(grid), cells);
        RC_PRE(message_of([&] { return choose_engine(start, rule, {.engine = engine::tiles}); }) == "nothing");
        ++ran;
        const int steps = any_from(1, dimensions == 3 ? 7 : 60);
        const any_world wanted = start | evolve(rule, steps, {.engine = engine::dense});
        return (start | evolve(rule, steps, {.engine = engine::tiles})) == wanted;
      },
      {.trials = 300}));
  CHECK(ran == 300);
}

TEST_CASE("stencils that are counted by running sums") {
  tally ran;
  CHECK(for_all(
      [&ran] {
        const int radius = any_from(24, 26);
        const auto side = [] { return one_in(3) ? axis::open(any_from(1, 14)) : axis::wrapped(any_from(1, 14)); };
        std::vector axes{side().from(any_from(-2, 2)), side()};
        if (axes[0].ends == gluing::wrapped && one_in(2)) axes[0] = axes[0].flipping(1).shifting(1, any_from(-2, 2));
        if (one_in(8)) axes.assign(2, axis::folded(any_from(1, 14)));
        std::vector<any_point> scattered = draw_offsets(2, 1);
        for (const any_point& offset : circular(radius).offsets(2)) {
          if ((offset[0] * 7 + offset[1] * offset[1]) % 11 != 0) scattered.push_back(offset + point{1, -2});
        }
        const std::array shapes{von_neumann(radius), circular(radius), offsets(scattered)};
        const lattice grid(axes, shapes.at(any_from<std::size_t>(0, 2)));
        const int states = any_from(2, 5);
        const auto rule =
            declared([states](any_state self, int live) { return static_cast<any_state>((self + live) % states); },
                     {.states = states});
        check_engines([&, start = draw_states(states)] { return any_world(any_space(grid), start); }, rule, 2,
                      {engine::dense}, ran);
      },
      {.trials = 40}));
  CHECK(ran[engine::dense] == 40);

  const auto parity = [](bool, int live) { return live % 2 == 1; };
  for (const any_space& where :
       {any_space(box({4, 3, 27}, von_neumann(24))), any_space(klein({9, 7}, offsets({{1000000, 999999}, {1, 0}}))),
        any_space(klein({5, 4}, moore(150)))}) {
    const any_world start = world(where, soup(0.5));
    const bool agrees = (start | evolve(parity, 2, {.engine = engine::dense})) ==
                        (start | evolve(parity, 2, {.engine = engine::reference}));
    CHECK(agrees);
  }
  const auto wide = world(torus({1200, 60}, von_neumann(24)), soup(0.5));
  CHECK((wide | evolve(parity, 2, {.threads = 3})) == (wide | evolve(parity, 2, {.engine = engine::loop})));
}

TEST_CASE("a grid of four dimensions that is swept by slabs") {
  for (const char* topology : {"torus:32x32x20x12", "box:30x32x21x13"}) {
    const any_world start = world(parse_topology(topology), soup(0.15));
    const any_rule rule = rules::scaled(4);
    const bool agrees = (start | evolve(rule, 3)) == (start | evolve(rule, 3, {.engine = engine::loop}));
    CHECK(agrees);
  }
}

// A sweep of several generations needs planes too large for the reference, so it is held to single steps.
TEST_CASE("a large grid gives the same in one call as a step at a time, on any number of threads") {
  for (const auto& [topology, words] : {std::pair{"torus:6007x6101", "B3/S23"},
                                        {"cylinder:5003x4001", "345/2/4"},
                                        {"box:7001x5002", "R2,C2,S6-9,B7-8"},
                                        {"torus:250x301x503", "B5..7/S4..7"}}) {
    CAPTURE(topology);
    const setting where = parse_setting({topology, "", words});
    const any_world start = world(where.topology, soup(0.3, 2));
    any_world stepped = start;
    for (int step = 0; step < 37; ++step) stepped = stepped | evolve(where.rule, 1, {.threads = 1});
    CHECK(population(stepped) > 0);
    for (const unsigned threads : {1U, 2U, 3U, 5U}) {
      // A run is cut into as many shares as it is given threads, however few cores there are.
      const bool agrees = (start | evolve(where.rule, 37, {.threads = threads})) == stepped;
      CHECK(agrees);
    }
  }
}

TEST_CASE("on unbounded lattices") {
  tally ran;
  CHECK(for_all(
      [&ran] {
        const lattice grid = draw_unbounded_lattice();
        const int degree = grid.stencil().size(grid.dimensions());
        const any_rule rule = draw_rule(static_cast<std::size_t>(degree), !one_in(4));
        const auto make_start = [&, states = draw_states(rule.states())]() -> any_world {
          return patch(any_space(grid), grid.dimensions() <= 2 && degree <= 12 ? 4 : 1, states);
        };
        // Birth on zero beside an open edge leaves no list of cells for the reference to run.
        RC_PRE(choose_engine(make_start(), rule).engine != engine::light_cone);
        const int most_steps = grid.dimensions() <= 2 && degree <= 12 ? 20 : 3;
        check_engines(make_start, rule, any_from(1, most_steps),
                      {engine::tiles, engine::hashlife, engine::loop, engine::sparse}, ran);
      },
      {.trials = 200}));
  CHECK(ran[engine::tiles] >= 170);
  CHECK(ran[engine::hashlife] >= 70);
  CHECK(ran[engine::loop] >= 195);
  CHECK(ran[engine::sparse] >= 195);
}

TEST_CASE("tiles and HashLife agree with dense over long runs") {
  for (const char* words : {"B3/S23", "B36/S23", "B2/S34H", "B45/S34L", "345/2/4", "B013568/S01", "tlife", "bosco",
                            "R9,C0,M1,S100..200,B75..170,NM"}) {
    CAPTURE(words);
    const auto [plane, rule, warnings] = parse_setting({.rule = words});
    const coordinate reach = plane.lattice()->stencil().reach(0);
    const any_world start = patch(plane, 30 / reach, soup(0.45, 5));
    const std::int64_t steps = 301 / reach;
    const any_space surface =
        grid({axis::wrapped(700).from(-350), axis::wrapped(700).from(-350)}, plane.lattice()->stencil());
    const any_world wanted = any_world(surface, live_cells(start)) | evolve(rule, steps);
    for (const engine which : {engine::tiles, engine::hashlife}) {
      const bool agrees =
          display(start | evolve(rule, steps, {.engine = which}), {{-350, -350}, {349, 349}}) == display(wanted);
      CHECK(agrees);
    }
  }
}

// A parity rule carries every change as fast as can be, so a layer that sleeps too long is soon noticed.
TEST_CASE("a change wakes every layer of a tile that it can reach, in each dimension") {
  CHECK(for_all(
      [] {
        const auto dimensions = any_from<std::size_t>(1, 4);
        std::vector<any_cell> cells;
        for (int count = any_from(1, 3); count > 0; --count) {
          any_point cell = any_point::filled(dimensions);
          for (std::size_t axis = 0; axis < dimensions; ++axis) cell[axis] = any_from(-30, 30);
          cells.emplace_back(cell);
        }
        const any_world start(any_space(lattice(std::vector(dimensions, axis::unbounded()), von_neumann)), cells);
        const any_rule rule = one_in(2) ? rules::life_like({1, 3}, {1, 3}) : rules::life_like({1}, {0, 1, 2, 3, 4});
        const int steps = any_from(1, dimensions <= 2 ? 40 : 8);
        return (start | evolve(rule, steps, {.engine = engine::tiles})) ==
               (start | evolve(rule, steps, {.engine = engine::sparse}));
      },
      {.trials = 80}));
}

TEST_CASE("in a tube, quiet clusters wake when something reaches them") {
  std::vector<point<2>> cells = glider();
  for (coordinate x = 300; x < 3000; x += 411)
    cells.insert(cells.end(), {{x, 5}, {x + 1, 5}, {x + 2, 5}, {x, 12}, {x, 13}, {x + 1, 12}, {x + 1, 13}});
  const auto start = world(torus({unbounded, 19}), cells);
  const auto wanted = start | evolve(rules::conway, 3001, {.engine = engine::sparse});
  CHECK((start | evolve(rules::conway, 3001, {.engine = engine::tiles})) == wanted);
}

TEST_CASE("a small seed grows in five and six dimensions") {
  for (const auto& [words, wanted] : {std::pair{"infinite:5d", 5760}, {"infinite:6d", 35936}}) {
    CHECK(population(open_named("glider", {.topology = words}).world |
                     evolve(rules::conway, 6, {.engine = engine::tiles})) == wanted);
  }
}

TEST_CASE("on finite functions, regular and not") {
  tally ran;
  CHECK(for_all(
      [&ran] {
        const int cells = any_from(1, 1500);
        const int width = any_from(1, 70);
        const soup is_hole(one_in(2) ? 0 : 0.2, 1);
        const soup is_odd(std::array{0.0, 0.02, 1.0}.at(any_from<std::size_t>(0, 2)), 2);
        std::vector<int> listed;
        for (int cell = 0; cell < cells; ++cell) {
          if (!is_hole(cell)) listed.push_back(cell);
        }
        const auto links = [=](int cell) {
          std::vector around{cell - 1, cell + 1, cell + 1, cell + (cell % 2 == 0 ? width : -width)};
          if (is_odd(cell)) around = {(cell * cell) % cells, (cell * 7) % cells, cell / 2};
          return around;
        };
        const any_rule rule = draw_rule(4, one_in(2));
        const auto states = draw_states(rule.states());
        check_engines([&] { return any_world(any_space(finite(listed, links)), states); }, rule, any_from(1, 4),
                      {engine::graph, engine::loop, engine::sparse, engine::light_cone}, ran);
      },
      {.trials = 120}));
  CHECK(ran[engine::graph] == 120);
  CHECK(ran[engine::loop] == 120);
  CHECK(ran[engine::sparse] >= 40);
  CHECK(ran[engine::light_cone] == 120);
}

TEST_CASE("dense runs in every dimension") {
  for (std::size_t dimensions = 1; dimensions <= max_dimensions; ++dimensions) {
    CAPTURE(dimensions);
    // Every cell of a box of side 2 is next to every other.
    const auto one = world(box(std::vector<coordinate>(dimensions, 2)), {any_point::filled(dimensions)});
    const int others = (1 << dimensions) - 1;
    CHECK(population(one | evolve(rules::life_like({1}, {}), 1, {.engine = engine::dense})) == others);
    if (dimensions > 1) CHECK((one | evolve(rules::life_like({1, others}, {}), 2, {.engine = engine::dense})) == one);
  }
}

TEST_CASE("evolving commutes with translation") {
  CHECK(testing::commutes_with(infinite<2>(), [](point<2> p) { return p + point{45, -1'000'000'000'001}; },
                               {.most_steps = 20}));
  CHECK(testing::commutes_with(torus({65, 7}), [](point<2> p) { return point{(p[0] + 63) % 65, (p[1] + 2) % 7}; }));
}
