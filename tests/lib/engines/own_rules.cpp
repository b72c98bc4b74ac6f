// Rules that have no table: those that are learnt during a long run, and those that are called.
#include "support/drawing.hpp"

#include <map>

namespace {

using testing::for_all;
using states_around = neighbourhood<any_state>;

any_space draw_grid(coordinate side) {
  const coordinate width = side + any_from(0, 70);
  const stencil shape = std::array<stencil, 4>{moore, von_neumann, hexagonal, triangular}.at(any_from(0U, 3U));
  const axis across = one_in(2) ? axis::open(width) : axis::wrapped(width);
  return any_space(lattice({one_in(3) ? axis::wrapped(width).flipping(1) : across, axis::wrapped(side)}, shape));
}

/// A short run is never learnt, and is itself held to the reference below.
bool long_run_equals_short_ones(const any_world& start, const any_rule& rule, int steps) {
  return (start | evolve(rule, steps, {.engine = engine::dense})) ==
         (start | evolve(rule, steps, {.engine = engine::loop}));
}

any_rule draw_called_rule(int states) {
  const int salt = any_from(1, 50);
  const auto wrap = [states](auto value) {
    return static_cast<any_state>(static_cast<std::size_t>(value) % static_cast<std::size_t>(states));
  };
  switch (any_from(0, 5)) {
    case 4:
      return [=](any_state self, const states_around& around, moment now) {
        return wrap(self + around[0] + now.pick(200) + static_cast<int>(now.generation()));
      };
    case 5:
      return [=](const any_cell& cell, any_state self, const states_around& /*around*/, moment now) {
        return now.chance(0.4) ? wrap(std::hash<any_cell>{}(cell)) : self;
      };
    case 0:
      return [=](any_state self, const states_around& around) {
        std::size_t mixed = self;
        for (const any_state other : around) mixed = (mixed * 31) + other;
        return wrap(mixed);
      };
    case 1:
      return declared(
          [=](any_state self, const states_around& around) {
            return wrap(self + (salt * around.count(1)) + static_cast<int>(around.size()));
          },
          {.states = states, .seen_as = {0, 1}});
    case 2:
      return declared(
          [=](any_state self, const states_around& around) {
            return wrap(around.count(1) == 2 ? around[0] + salt : self + around.count(0));
          },
          {.states = states, .seen_as = {0, 1}});
    default:
      return [=](const any_cell& cell, any_state self, const states_around& around) {
        return wrap((std::hash<any_cell>{}(cell) % 7) + self + static_cast<unsigned>(around.count(1)));
      };
  }
}

}  // namespace

TEST_CASE("called rules agree with the reference on grids, and on networks with hubs") {
  CHECK(for_all(
      [] {
        std::vector<std::pair<int, int>> edges{{0, 1}};
        for (int node = 2, nodes = any_from(2, 700); node < nodes; ++node)
          edges.insert(edges.end(), {{node, node % 3}, {node, node * node % 89}});
        const any_space where = one_in(2) ? any_space(graph(edges)) : draw_grid(any_from(1, 6));
        const int states = one_in(2) ? 2 : any_from(3, 256);
        const any_world start(where, draw_states(states));
        const any_rule rule = draw_called_rule(states);
        return (start | evolve(rule, 3)) == (start | evolve(rule, 3, {.engine = engine::reference}));
      },
      {.trials = 80}));
}

TEST_CASE("a rule that takes a point is given the right one along a row") {
  const auto by_place = [](point<2> p, int self, const neighbourhood<int>& around) {
    return static_cast<int>((p[0] + 500 + (3 * p[1]) + self + around.count(1)) % 5);
  };
  const auto start = as<int>(world(grid({axis::open(4200).from(-70), axis::wrapped(3)}), soup(0.5)));
  CHECK((start | evolve(by_place, 2)) == (start | evolve(by_place, 2, {.engine = engine::reference})));
}

TEST_CASE("a rule that declares nothing is learnt in a long run, and only from neighbourhoods that occur") {
  CHECK(for_all(
      [] {
        // States are met a few at a time, and the odd ones never.
        const int states = 2 * any_from(2, 12);
        const int threshold = any_from(1, 2);
        const auto calls = std::make_shared<std::size_t>();
        const auto rule = [=](any_state self, const states_around& around) {
          ++*calls;
          RC_ASSERT(self % 2 == 0);
          const auto next = static_cast<any_state>((self + 2) % states);
          return self > 2 || around.count(2) >= threshold ? next : self;
        };
        const any_world start(draw_grid(128), [coin = soup(0.3)](const any_cell& cell) {
          return static_cast<any_state>(coin(cell) ? 2 : 0);
        });
        const any_world learnt = start | evolve(rule, 140, {.engine = engine::dense});
        RC_ASSERT(*calls < 100'000U);
        const any_rule plain = declared(
            [=](any_state self, const states_around& around) {
              return self > 2 || around.count(2) >= threshold ? static_cast<any_state>((self + 2) % states) : self;
            },
            {.states = states, .seen_as = {0, 0, 2}});
        return learnt == (start | evolve(plain, 140));
      },
      {.trials = 8}));
}

TEST_CASE("it is learnt on every engine that runs circuits") {
  std::map<engine, int> learnt;
  CHECK(for_all(
      [&learnt] {
        const int states = one_in(4) ? any_from(100, 255) : any_from(3, 12);
        const int stride = any_from(1, states - 1);
        const bool measures = one_in(2);
        const int period = any_from(1, 3);
        const double risk = one_in(3) ? 0.2 : 0;
        const auto rule = [=](any_state self, const states_around& around, moment now) {
          if (now.phase(period) == 1 || (self == 2 && now.chance(risk))) return self;
          if (self == 0) return static_cast<any_state>(around.count(1) == 1 ? 1 : 0);
          const int seen = measures && self == 1 ? around.count(0) : around.count(static_cast<any_state>(self % 3));
          return static_cast<any_state>(seen == 2 ? self : (self + stride) % states);
        };
        const auto strip = [](int cell) { return std::array{cell - 1, cell + 1, cell - 40, cell + 40}; };
        const stencil shape = std::array<stencil, 3>{moore, triangular_edges, tiling("kagome")}.at(any_from(0U, 2U));
        const auto [where, which] = std::array<std::pair<any_space, engine>, 5>{
            {{box({24, 12}, shape), engine::dense},
             {finite(std::views::iota(0, 1200), strip), engine::graph},
             {penrose(3), engine::graph},
             {infinite<2>(shape), engine::tiles},
             {infinite<2>(shape),
              engine::hashlife}}}.at(any_from(0U, 4U));

        const any_world start = patch(where, 4, draw_states(3));
        const int steps = any_from(1, 14);
        const any_world end = start | evolve(rule, steps, {.engine = which});
        learnt[which] += last_engine(end) == which ? 1 : 0;
        return end == (start | evolve(rule, steps, {.engine = engine::reference}));
      },
      {.trials = 60}));
  for (const engine which : {engine::dense, engine::graph, engine::tiles, engine::hashlife}) CHECK(learnt[which] >= 3);
}

TEST_CASE("HashLife takes such a rule far ahead") {
  const auto brain = [](any_state self, const states_around& around) -> any_state {
    return self == 1 ? 2 : static_cast<any_state>(self == 0 && around.count(1) == 2);
  };
  const auto ship =
      world(infinite<2>(), std::map<point<2>, any_state>{{{0, 0}, 2}, {{0, 1}, 2}, {{1, 0}, 1}, {{1, 1}, 1}});
  const auto far = ship | evolve(brain, 1'000'000'000'000);
  CHECK(population(far) == 4);
  CHECK(far({1'000'000'000'001, 0}) == 1);
}

TEST_CASE("a long run of a rule that cannot be learnt is still right") {
  const auto sums = [](any_state self, const states_around& around) {
    int sum = self;
    if (self == 9) {
      for (const any_state other : around) sum += other;
    }
    return static_cast<any_state>((sum + 1) % 23);
  };
  CHECK(long_run_equals_short_ones(world(torus({256, 128}), soup(0.5)), sums, 70));
}

TEST_CASE("a two-state rule that takes the cell is learnt by classes of cell") {
  CHECK(for_all(
      [] {
        const coordinate lands = any_from(1, 6);
        const auto calls = std::make_shared<std::size_t>();
        const auto rule = [lands, calls](point<2> p, bool alive, const neighbourhood<bool>& around) {
          ++*calls;
          const int live = around.count(true);
          return live == 3 || (alive && live == 1 + (((p[0] / 9) + p[1]) % lands));
        };
        const any_world start(draw_grid(96), soup(0.4));
        const any_world learnt = start | evolve(rule, 300, {.engine = engine::dense});
        RC_ASSERT(*calls < 100 * start.topology().cells().size());
        return learnt == (start | evolve(rule, 300, {.engine = engine::loop}));
      },
      {.trials = 4}));
}

TEST_CASE("a neighbourhood says how many of its cells are live") {
  const auto by_count = [](int self, int live) { return (self + (100 * live)) % 301; };
  const auto by_asking = [&](int self, const neighbourhood<int>& around) { return by_count(self, around.live()); };
  const auto start = as<int>(world(box({9, 7}), mixed_soup({0.2, 0.2})));
  CHECK((start | evolve(by_asking, 5)) == (start | evolve(by_count, 5, {.engine = engine::reference})));
}
