#include "support/checks.hpp"

#include <range/v3/view/chunk.hpp>
#include <range/v3/view/drop.hpp>
#include <range/v3/view/iota.hpp>
#include <range/v3/view/sliding.hpp>
#include <range/v3/view/take.hpp>

#include <atomic>
#include <map>
#include <thread>

namespace {

enum class wire : std::uint8_t { empty, head, tail, copper };

wire wireworld(wire self, const neighbourhood<wire>& around) {
  if (self == wire::head) return wire::tail;
  if (self == wire::tail) return wire::copper;
  const int heads = around.count(wire::head);
  return self == wire::copper && (heads == 1 || heads == 2) ? wire::head : self;
}

std::array<int, 2> line(int i) { return {i - 1, i + 1}; }

struct one_way {
  std::array<int, 1> operator()(int i) const { return {i + 1}; }
  static std::array<int, 1> readers(int i) { return {i - 1}; }
};

}  // namespace

static_assert(counting_rule<rules::classic> && neighbourhood_rule<decltype(&wireworld)> && !life_rule<bool (*)(bool)>);
static_assert(!std::invocable<decltype(evolve(wireworld)), world<int>>);
static_assert(!std::invocable<decltype(generations(wireworld)), world<int>>);

TEST_CASE("evolve leaves its argument as it was, and counts generations") {
  for (const any_space& where : {any_space(torus({70, 9})), any_space(infinite<2>())}) {
    const any_world start(where, glider());
    const any_world later = start | evolve(rules::conway, 4);
    CHECK(later == any_world(where, glider({1, 1})));
    CHECK(later.generation() == 4);
    CHECK(start == any_world(where, glider()));
    CHECK((start | evolve(rules::conway, 0)) == start);
    CHECK_REFUSED("-1", start | evolve(rules::conway, -1));
    CHECK_REFUSED("2^62", later | evolve(rules::conway, coordinate_limit - 2));
  }
}

TEST_CASE("generations are lazy") {
  int calls = 0;
  const auto counted = [&calls](int, bool, const neighbourhood<bool>&) { return ++calls > 0; };
  auto worlds = world(finite({0}, line)) | generations(counted);
  for (const auto& w : worlds | ranges::views::take(3)) CHECK(w.generation() == calls);
  CHECK(calls == 2);
  auto strided = world(infinite<2>(), glider()) | generations(rules::conway, 4) | ranges::views::drop(2);
  CHECK(*strided.begin() == world(infinite<2>(), glider({2, 2})));
}

TEST_CASE("views that go back over generations do not start again") {
  int calls = 0;
  const auto counted = [&calls](int, bool, const neighbourhood<bool>&) { return ++calls > 0; };
  const auto history = world(finite({0}, line)) | generations(counted) | ranges::views::take(50);
  std::int64_t sum = 0;
  for (const auto& three : history | ranges::views::sliding(3)) {
    for (const auto& w : three) sum += w.generation();
  }
  CHECK(sum == 3 * (48 * 49 / 2));
  CHECK(std::exchange(calls, 0) <= 55);  // The first few are computed again.
  for (auto&& ten : history | ranges::views::chunk(10)) {
    for (const auto& w : ten) sum -= w.generation();
  }
  CHECK(sum == (3 * (48 * 49 / 2)) - (49 * 50 / 2));
  CHECK(calls <= 49);
}

TEST_CASE("a rule that is made afresh in a loop is never taken for the one before") {
  const auto start = world(torus({20, 20}), soup(0.4));
  for (const char* stay : {"2-i34q", "23", "2-i34q", "2-a3"}) {
    CHECK((start | evolve(rules::isotropic("3", stay), 3)) ==
          (start | evolve(rules::isotropic("3", stay), 3, {.engine = engine::reference})));
  }
}

TEST_CASE("the engine is chosen for the world and the rule, and says why") {
  const auto chosen = [](const any_world& w, const any_rule& rule) { return choose_engine(w, rule).engine; };
  const auto by_loop = [](bool, const neighbourhood<bool>& around) { return std::ranges::count(around, true) == 3; };
  const auto by_size = [](bool, const neighbourhood<bool>& around) { return around.size() == 3; };
  CHECK(chosen(world(box({9, 9})), rules::conway) == engine::dense);
  CHECK(chosen(world(box({9, 9})), by_loop) == engine::dense);
  CHECK(chosen(world(box({9, 9, 9})), [](bool, const neighbourhood<bool>& a) { return a.count(true) == 5; }) ==
        engine::dense);
  CHECK(chosen(world(box({9, 9})), by_size) == engine::dense);
  CHECK(chosen(world(box({9, 9})), wireworld) == engine::loop);
  CHECK(chosen(world(box({900, 900})), wireworld) == engine::dense);
  CHECK(chosen(world(box({9, 9})), declared(wireworld, {.states = 4, .counts_only = true})) == engine::dense);
  CHECK(chosen(world(infinite<2>()), rules::conway) == engine::tiles);
  CHECK(chosen(world(torus({1'000'000'000, 1'000'000'000}), glider()), rules::conway) == engine::tiles);
  CHECK(chosen(world(line, {0}), wireworld) == engine::sparse);
  CHECK(chosen(world(line, {0}), by_size) == engine::light_cone);
  CHECK(choose_engine(world(infinite<2>()), wireworld).reason.find("not dense, as the lattice is unbounded") !=
        std::string::npos);
  CHECK(last_engine(any_world(world(infinite<2>(), glider())) | evolve(wireworld)) == engine::loop);
  CHECK(last_engine(world(infinite<2>(), glider()) | evolve(rules::conway, 1'000'000'000)) == engine::hashlife);
  CHECK_REFUSED("the lattice is unbounded", world(infinite<2>()) | evolve(rules::conway, 1, {.engine = engine::dense}));
  CHECK_REFUSED("light-cone", parse_engine("fast"));
}

TEST_CASE("a neighbourhood has the neighbours that exist, in order") {
  const auto w = world(box({3, 3}), [](point<2> p) { return static_cast<int>(1 + p[0] + (3 * p[1])); });
  const auto after = [&w](auto rule) { return w | evolve(rule); };
  CHECK(after([](int, const neighbourhood<int>& a) { return static_cast<int>(a.size()); })({0, 0}) == 3);
  CHECK(after([](int, const neighbourhood<int>& a) { return (10 * a[0]) + a[2]; })({0, 0}) == 25);
  const auto from_the_left = after([](int, const neighbourhood<int>& a) { return a.at({-1, 0}); });
  CHECK(states_of(from_the_left, {{0, 0}, {1, 0}, {2, 2}}) == std::vector{0, 1, 8});
  CHECK_REFUSED("(2, 0), which is not in the stencil",
                after([](int, const neighbourhood<int>& a) { return a.at({2, 0}); }));
  CHECK((world(torus({1, 1}), {{0, 0}}) | evolve(rules::life_like({}, {8})))({0, 0}));
  CHECK(population(world(line, {0}) | evolve(typed<bool, int>([](auto, auto n) { return n == 1; }))) == 2);
}

TEST_CASE("states that a rule lacks are refused") {
  const auto w = world(box({3}), [](point<1>) { return any_state{3}; });
  CHECK_REFUSED("state 3", w | evolve(rules::conway));
  CHECK_REFUSED("declares only 4", w | evolve(declared([](any_state, int) { return any_state{4}; }, {.states = 4})));
  CHECK_REFUSED("as<any_state>", world(box({3})) | evolve(parse_rule("/2/3")));
}

TEST_CASE("birth on zero is computed truly") {
  const rules::life_like flash({0}, {});
  const auto odd = world(infinite<2>(), {{0, 0}}) | evolve(flash);
  CHECK(background(odd));
  CHECK(population(odd) == 9);
  CHECK(odd({100, 100}));
  CHECK((odd | evolve(flash, 1'000'000'000'001)) == world(infinite<2>(), {{0, 0}}));
  CHECK(population(world(box({4, 4}), {{2, 2}}) | evolve(flash, 2)) == 4);
  const auto strip = world(box({unbounded, 3})) | evolve(flash);
  CHECK(strip({-99, 0}));
  CHECK_FALSE(strip({-99, 3}));
}

TEST_CASE("one-way links are found, unless the topology says who reads a cell") {
  const auto copy = [](bool, int n) { return n == 1; };
  CHECK_REFUSED("the cell 5 has the neighbour 6, but 6 does not have 5",
                world([](int i) { return std::array{i + 1}; }, {5}) | evolve(copy));
  CHECK(live_cells(world(one_way{}, {5}) | evolve(copy, 3)) == std::vector{2});
}

TEST_CASE("the light cone computes each cell of a generation once") {
  std::map<point<2>, int> sampled;
  int calls = 0;
  const auto life = [&calls](point<2>, bool alive, const neighbourhood<bool>& around) {
    ++calls;
    return rules::conway(alive, around.count(true));
  };
  const auto w =
      world(infinite<2>(), [&sampled](point<2> p) { return ++sampled[p] > 0 && p[1] % 2 == 0; }) | evolve(life, 10);
  CHECK(w({0, 0}));
  CHECK(w({0, 0}));
  CHECK(calls == 1330);  // The odd squares from 1 to 19.
  CHECK(sampled.size() == 21 * 21);
  CHECK(std::ranges::all_of(sampled, [](const auto& entry) { return entry.second == 1; }));
}

TEST_CASE("no depth of generations overflows the stack") {
  const auto pairs = [](int i) { return std::array{i ^ 1}; };
  auto w = world(pairs, [](int i) { return i % 2 == 0; });
  for (int step = 0; step < 200'001; ++step) w = w | evolve([](bool, int n) { return n == 1; });
  CHECK(w(1));
}

TEST_CASE("on a lattice, nearby questions share one cone") {
  std::atomic<int> samples = 0;
  const soup state(0.4, 3);
  const auto w = world(infinite<2>(), [&](point<2> p) { return ++samples > 0 && state(p); }).with({2, 2}, true) |
                 evolve(rules::conway, 60);
  const auto exact = world(box({140, 140}), [&](point<2> p) { return state(p - point{65, 65}); }).with({67, 67}, true) |
                     evolve(rules::conway, 60);
  CHECK(display(w, {{0, 0}, {5, 5}}) == display(exact, {{65, 65}, {70, 70}}));
  const int paid = samples;
  CHECK(w({6, 6}) == exact({71, 71}));
  CHECK(samples == paid);
}

TEST_CASE("far ahead") {
  const coordinate far = coordinate{1} << 58;
  CHECK((world(infinite<2>(), glider()) | evolve(rules::conway, 4 * far)) == world(infinite<2>(), glider({far, far})));
  CHECK((world(torus({8, 6}), glider()) | evolve(rules::conway, (96 * (far / 96)) + 4)) ==
        world(torus({8, 6}), glider({1, 1})));
  const any_world gun = open_named("gun").world | evolve(rules::conway, 30'000'000'000'000);
  CHECK(population(gun) == 5'000'000'000'036);
  CHECK(display(gun, {{0, 0}, {35, 8}}) == display(open_named("gun").world));
  CHECK_REFUSED("2^63", population(world(infinite<2>(), {{0, 0}}) |
                                   evolve(rules::life_like(rules::between(1, 8), rules::between(0, 8)), far)));
}

TEST_CASE("HashLife collects garbage and carries on") {
  const auto start = patch(infinite<2>(), 60, soup(0.5, 9));
  const auto wanted = start | evolve(rules::conway, 3000, {.engine = engine::tiles});
  const scoped_budget small(3 << 20);
  CHECK((start | evolve(rules::conway, 3000, {.engine = engine::hashlife})) == wanted);
}

TEST_CASE("a run that passes a limit hands back the last whole generation") {
  const rules::life_like seeds({2}, {});
  const auto start = patch(infinite<2>(), 5, soup(0.3));
  std::optional<any_world> reached;
  try {
    const scoped_budget small(2 << 20);
    static_cast<void>(start | evolve(seeds, 100'000));
  } catch (const outgrown_error& problem) {
    reached = problem.reached();
  }
  REQUIRE(reached);
  CHECK(reached->generation() > 100);
  CHECK(*reached == any_world(start | evolve(seeds, reached->generation())));
  CHECK_REFUSED("2^62", world(infinite<2>(), glider({coordinate_limit - 5000, 0})) | evolve(rules::conway, 1'000'000));
}

TEST_CASE("a run reports progress and can be stopped") {
  std::stop_source stop;
  const auto start = world(torus({300, 300}), soup(0.5));
  const rules::life_like seeds({2}, {});
  const auto halt = [&stop](std::int64_t generation) {
    if (generation > 0) stop.request_stop();
  };
  const auto stopped = start | evolve(seeds, 1'000'000'000'000, {.progress = halt, .stop = stop.get_token()});
  CHECK(stopped.generation() < 1'000'000'000);
  CHECK(stopped == (start | evolve(seeds, stopped.generation())));
}

TEST_CASE("threads never change a result, and may share a world") {
  for (const any_world& start :
       {any_world(world(torus({4096, 2048}), soup(0.5))), any_world(patch(infinite<2>(), 700, soup(0.5))),
        any_world(world(geodesic(110), soup(0.5)))}) {
    for (const any_rule& rule : {any_rule(rules::conway), parse_rule("highlife")}) {
      const any_world alone = start | evolve(rule, 17, {.threads = 1});
      std::atomic<int> agreed = 0;
      {
        std::vector<std::jthread> threads;
        while (threads.size() < 3) threads.emplace_back([&] { agreed += (start | evolve(rule, 17)) == alone ? 1 : 0; });
      }
      CHECK(agreed == 3);
    }
  }
}

TEST_CASE("cycles") {
  CHECK(find_cycle(world(infinite<2>(), glider()), rules::conway) == cycle{0, 4, {1, 1}});
  CHECK(find_cycle(world(torus({8, 6}), glider()), rules::conway) == cycle{0, 96, {0, 0}});
  CHECK(find_cycle(world(finite(ranges::views::iota(0, 3), line), {1}), rules::life_like({1}, {})) == cycle{2, 1, {}});
  const any_world diehard = open_named("diehard").world;
  CHECK(find_cycle(diehard, rules::conway, 131) == cycle{130, 1, {0, 0}});
  CHECK_FALSE(find_cycle(diehard, rules::conway, 130));
  for (const auto& [name, expected] : {std::pair{"hex-ship", cycle{0, 14, {-1, -1}}},
                                       {"triangle-ship", {0, 7, {2, 0}}},
                                       {"3d-ship", {0, 4, {0, -1, 1}}}}) {
    const document ship = open_named(name);
    CHECK(find_cycle(ship.world, ship.rule, 100) == expected);
  }
}

TEST_CASE("find_cycle agrees with keeping every generation") {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    std::vector history{world(torus({6, 5}), soup(0.4, seed))};
    while (std::ranges::count(history, history.back()) == 1) history.push_back(history.back() | evolve());
    const auto start = std::ranges::find(history, history.back()) - history.begin();
    CHECK(find_cycle(history.front(), rules::conway, std::ssize(history) - 1) ==
          cycle{start, std::ssize(history) - 1 - start, {0, 0}});
  }
}
