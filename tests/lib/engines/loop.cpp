// The loop engine against the reference, on all that a rule can ask of it; and the worlds that it leaves.
#include "base/random/draws.hpp"
#include "support/random_worlds.hpp"

#include <topolife/testing.hpp>

#include <hwy/targets.h>

#include <numeric>

namespace {

using seen_bytes = neighbourhood<any_state>;

bool loop_agrees(const any_world& start, const any_rule& rule, int steps) {
  return (start | evolve(rule, steps, {.engine = engine::loop})) ==
         (start | evolve(rule, steps, {.engine = engine::reference}));
}

/// With hubs, and lone nodes.
any_space uneven_network(int nodes) {
  std::vector<int> listed(static_cast<std::size_t>(nodes) + 3);
  std::iota(listed.begin(), listed.end(), 0);
  std::vector<std::pair<int, int>> edges;
  for (int node = 1; node < nodes; ++node) edges.insert(edges.end(), {{node, node * 7 % 11 % node}, {node, node / 2}});
  return graph(listed, edges);
}

/// A few live patches, on the plane or any finite space.
any_world draw_world_for_loop(int states) {
  const auto chosen = draw_states(states);
  switch (any_from(0, 5)) {
    case 0: return {uneven_network(any_from(1, 1500)), chosen};
    case 1: return {any_space(draw_tiny_lattice()), chosen};
    case 2:
      return {any_space(box({any_from(12, 1100), 3}, one_in(2) ? stencil(hexagonal_rows) : von_neumann(1))), chosen};
    case 3: return {any_space(klein({any_from(12, 150), 7})), chosen};
    case 4: return patch(any_space(torus({unbounded, any_from(1, 40)})), 5, chosen);
    default:
      return patch(any_space(infinite<2>(one_in(2) ? stencil(hexagonal_rows) : moore(1))), 6, chosen) |
             moved(any_point{125, -30});
  }
}

}  // namespace

TEST_CASE("the loop follows any nesting of combinators") {
  CHECK(testing::for_all(
      [] { return loop_agrees(draw_world_for_loop(2), draw_nested_rule(any_from(0, 3)), any_from(1, 4)); },
      {.trials = 120}));

  const any_world start = world(torus({150, 9}), mixed_soup({0.3, 0.2, 0.2}));
  const any_rule brain = parse_rule("/2/3");
  for (const any_rule& rule :
       {rules::second_order(rules::noisy(rules::conway, 0.2)),
        rules::noisy(rules::asynchronous(rules::alternating(brain, rules::wireworld), 0.5, 1), 0.3, 2),
        rules::where(soup(0.5), rules::wireworld, rules::asynchronous(rules::conway, 0.7))})
    CHECK(loop_agrees(start, rule, 5));
}

TEST_CASE("its draws are the reference's, however many a cell makes") {
  const auto catches = [](any_state self, const seen_bytes& around, moment now) {
    int next = self;
    for (const any_state other : around) next += other != 0 && now.chance(0.4) ? 1 : 0;
    return static_cast<any_state>(next == 0 ? 0 : (next + now.pick(1 + (next * 37 % 1000))) % 4);
  };
  CHECK(testing::for_all([&] { return loop_agrees(draw_world_for_loop(4), seeded(catches, any_from(0U, 99U)), 2); },
                         {.trials = 40}));

  const any_space named = graph(std::vector<std::pair<std::string, std::string>>{{"a", "b"}, {"b", "c"}, {"c", "a"}});
  CHECK(loop_agrees(world(named, soup(1)), catches, 9));
  const auto too_likely = [](bool alive, int, moment now) { return now.chance(alive ? 1.001 : 0.5); };
  CHECK_REFUSED("from 0 to 1", world(torus({200, 2}), {{150, 1}}) | evolve(too_likely, 1, {.engine = engine::loop}));
}

TEST_CASE("a draw's digits, as bytes, are the same on each instruction set") {
  using namespace topolife::detail;
  const std::array<std::uint64_t, 2> groups{7, ~std::uint64_t{0} >> 7};
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    const draw_stream stream = draw_stream::of(3, -5, 6);
    CHECK(stream.keys[0] == ars::generate({static_cast<std::uint64_t>(-5), 6}, {3, 0}));
    std::array<std::uint8_t, 2 * cells_a_group> bytes{};
    draw_bytes(stream, groups, 8, bytes.data());
    std::array<std::uint64_t, 4> below{};
    std::array<std::uint64_t, 4> tied{};
    compare_bytes(bytes, bytes[9], below.data(), tied.data());

    bool agrees = true;
    for (std::size_t cell = 0; cell < bytes.size(); ++cell) {
      std::uint64_t wanted = 0;
      for (std::uint64_t digit = 8; digit < 16; ++digit)
        wanted =
            (2 * wanted) + (ars::generate({groups[cell / 128], digit}, stream.keys[0])[cell / 64 % 2] >> cell % 64 & 1);
      agrees = agrees && bytes[cell] == wanted && (below[cell / 64] >> cell % 64 & 1) == (wanted < bytes[9] ? 1 : 0) &&
               (tied[cell / 64] >> cell % 64 & 1) == (wanted == bytes[9] ? 1 : 0);
    }
    CHECK(agrees);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("a rule looks in a direction, or at the cell itself, on any space of points") {
  const auto along = [](any_state self, const seen_bytes& around) {
    int sum = around.at({0, 0}) == self ? 0 : 1;
    for (int dx = -1; dx <= 1; ++dx) sum += (dx + 2) * around.at({dx, self % 2});
    return static_cast<any_state>((sum + around.at(point{1, -1}) + around.at(any_point{0, -1})) % 5);
  };
  const auto is_land = [](point<2> p) { return (p[0] * p[1]) % 7 != 3; };
  const auto states = mixed_soup({0.2, 0.2, 0.2, 0.2});
  for (const any_space& where : {any_space(torus({70, 5})), any_space(box({70, 5})), any_space(moebius({14, 4})),
                                 any_space(restricted(box({40, 6}), is_land))})
    CHECK(loop_agrees(world(where, states), along, 3));
  CHECK(loop_agrees(patch(infinite<2>(), 9, states), along, 6));

  const auto start = world(torus({20, 20}), states);
  const auto itself = [](any_state, const seen_bytes& around) { return around.at({0, 0}); };
  const auto too_far = [](any_state, const seen_bytes& around) { return around.at({2, 0}); };
  for (const engine which : {engine::reference, engine::loop, engine::dense}) {
    CHECK((start | evolve(itself, 3, {.engine = which})) == start);
    CHECK((start | evolve(declared(itself, {.states = 5}), 3, {.engine = which})) == start);
    CHECK_REFUSED("not in the stencil", start | evolve(too_far, 1, {.engine = which}));
  }
}

TEST_CASE("a rule that takes the cell is given the right one") {
  const auto by_point = [](point<2> p, any_state self, const seen_bytes& around) {
    return static_cast<any_state>((self + around.count(1) + (p[0] * 3) + p[1] + 900) % 3);
  };
  const auto by_any = [](const any_cell& cell, bool alive, const neighbourhood<bool>&, moment now) {
    return alive != now.chance(std::hash<any_cell>{}(cell) % 2 == 0 ? 0.2 : 0.9);
  };
  const any_world start = world(grid({axis::wrapped(1100).from(-70), axis::open(4).from(-2)}), soup(0.5));
  CHECK(loop_agrees(start, rules::where(soup(0.5), by_point, rules::asynchronous(by_any, 0.5)), 2));
  CHECK(loop_agrees(start, by_point, 2));
  CHECK(loop_agrees(world(uneven_network(300), soup(0.5)), by_any, 3));
}

TEST_CASE("on an endless lattice it wakes what a change reaches, through the sides of tiles") {
  std::vector<point<2>> cells = glider({100, 5});
  cells.insert(cells.end(), {{140, 46}, {141, 46}, {140, 47}, {141, 47}, {-1, -1}, {0, -1}, {-1, 0}, {0, 0}});
  const auto start = world(infinite<2>(), cells);
  const evolve_options on_loop{.engine = engine::loop};
  CHECK((start | evolve(rules::conway, 400, on_loop)) == (start | evolve(rules::conway, 400)));
  CHECK((start | evolve(parse_rule("B013568/S01"), 31, on_loop)) == (start | evolve(parse_rule("B013568/S01"), 31)));

  const any_rule parity = rules::life_like({1, 3, 5}, {1, 3, 5});
  CHECK(loop_agrees(world(infinite<3>(von_neumann), {{62, 15, -1}}), parity, 7));
  CHECK(loop_agrees(world(infinite<1>(moore(3)), {{1020}}), parity, 9));
  CHECK_REFUSED("2^62", world(infinite<2>(), glider({coordinate_limit - 9, 0})) | evolve(rules::conway, 99, on_loop));
}

TEST_CASE("a world in the loop's bytes answers as any other does") {
  CHECK(testing::for_all(
      [] {
        const any_world start = draw_world_for_loop(any_from(2, 40));
        const auto next = [](any_state self, int live) { return static_cast<any_state>((self + live) % 40); };
        const any_world bytes = start | evolve(next, 2, {.engine = engine::loop});
        const any_world listed = start | evolve(next, 2, {.engine = engine::reference});
        RC_PRE(population(listed) > 0);
        const any_cell cell = *live_cells(listed).begin();
        const any_state state = listed(cell);
        RC_ASSERT(population(bytes) == population(listed) && population(bytes, state) == population(listed, state));
        RC_ASSERT(histogram(bytes) == histogram(listed) && bytes(cell) == state);
        RC_ASSERT(bytes == (listed | evolve(next, 0)) && bytes != bytes.with(cell, 0) &&
                  bytes.with(cell, 0) == listed.with(cell, 0));
        RC_ASSERT(bytes.with(cell, 0).with(cell, state) == bytes);
        if (start.topology().lattice()) RC_ASSERT(bounds(bytes) == bounds(listed));
        if (start.topology().is_finite()) {
          std::vector<any_state> copied(all_cells(bytes).size());
          copy_states(bytes, copied);
          RC_ASSERT(from_states(start.topology(), copied) == listed);
        }
        return listed == bytes && (bytes | evolve(next, 1, {.engine = engine::sparse})) == (listed | evolve(next));
      },
      {.trials = 60}));
}

TEST_CASE("the loops take any type of state") {
  using namespace topolife::detail;
  const std::array heat{0.0, 0.0, 4.0, 0.0, 8.0, 0.0, 0.0};
  const std::array<array_link, 4> links{-1U, 1, -1U, 1};
  std::array<double, 5> next{};
  const basic_row<double> row{{.length = 5, .degree = 4, .is_run = true, .start = 1, .links = links.data()},
                              heat.data(),
                              &heat[1],
                              next.data()};
  const std::array wanted{1.0, 2.0, 3.0, 4.0, 2.0};

  loop_over_cells(row, [](std::size_t, double self, linked_states<double> around, auto) {
    return (self / 2) + ((around[0] + around[1]) / 4);
  });
  CHECK(next == wanted);
  next = {};
  CHECK(loop_over_common_run(row, [](std::size_t, double self, auto, std::span<const double> around) {
    return (self / 2) + (std::reduce(around.begin(), around.end()) / 8);
  }));
  CHECK(next == wanted);
}
