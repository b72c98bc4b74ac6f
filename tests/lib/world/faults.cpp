// A user's function that throws: the very exception reaches the caller, and the old world is as it was.
#include "support/checks.hpp"

#include <range/v3/view/iota.hpp>

#include <atomic>
#include <future>
#include <map>

namespace {

struct blown {};

/// Throws on one call, once it is set.
class fuse {
 public:
  void set(int calls) const { *left_ = calls; }
  void burn() const {
    if (--*left_ == 0) throw blown{};
  }

 private:
  std::shared_ptr<std::atomic<int>> left_ = std::make_shared<std::atomic<int>>(-1);
};

const any_region near_origin{point{0, 0}, point{9, 9}};

/// `make` and `rule` burn the fuse. The failed run is on another thread, and afterwards the same run succeeds.
void check_recovery(const fuse& trap, const std::function<any_world()>& make, const any_rule& rule,
                    const any_rule& sound, engine which, const std::vector<any_cell>& asked) {
  CAPTURE(to_string(which));
  const std::vector<any_state> before = states_of(make(), asked);
  const std::vector<any_state> after = states_of(make() | evolve(sound, 5), asked);
  const any_world start = make();
  const auto run = [&] { return states_of(start | evolve(rule, 5, {.engine = which, .threads = 2}), asked); };
  trap.set(3);
  CHECK_THROWS_AS(std::async(std::launch::async, run).get(), blown);
  CHECK(states_of(start, asked) == before);
  CHECK(run() == after);
}

std::vector<any_cell> square_of_cells() {
  std::vector<any_cell> cells;
  for (const point<2> p : box({10, 10}).cells()) cells.emplace_back(p);
  return cells;
}

}  // namespace

TEST_CASE("a rule that throws") {
  const fuse trap;
  const auto counting = [trap](bool alive, int live) { return trap.burn(), rules::conway(alive, live); };
  const auto positional = [trap](point<2> /*cell*/, bool alive, const neighbourhood<bool>& around) {
    return trap.burn(), rules::conway(alive, around.count(true));
  };
  const auto bounded = [] { return any_world(world(torus({20, 20}), soup(0.4))); };
  const auto unbounded_patch = [] { return any_world(patch(infinite<2>(), 9, soup(0.4))); };
  for (const engine which : {engine::dense, engine::graph, engine::reference}) {
    check_recovery(trap, bounded, counting, rules::conway, which, square_of_cells());
  }
  for (const engine which : {engine::tiles, engine::hashlife, engine::sparse, engine::light_cone}) {
    check_recovery(trap, unbounded_patch, counting, rules::conway, which, square_of_cells());
  }
  check_recovery(trap, bounded, positional, rules::conway, engine::automatic, square_of_cells());
  check_recovery(trap, unbounded_patch, positional, rules::conway, engine::automatic, square_of_cells());
}

TEST_CASE("a predicate that throws") {
  const fuse trap;
  const auto state = [trap](point<2> p) { return trap.burn(), soup(0.4)(p); };
  check_recovery(
      trap, [&] { return any_world(world(infinite<2>(), state)); }, rules::conway, rules::conway, engine::automatic,
      square_of_cells());
  trap.set(50);
  CHECK_THROWS_AS(world(torus({20, 20}), state), blown);
}

TEST_CASE("a topology that throws") {
  const fuse trap;
  const auto chain = [trap](int i) { return trap.burn(), std::array{i - 1, i + 1}; };
  const rules::life_like parity({1}, {1});
  for (const engine which : {engine::sparse, engine::light_cone, engine::reference}) {
    check_recovery(trap, [&] { return any_world(world(chain, {0, 3})); }, parity, parity, which,
                   {any_cell(0), any_cell(5)});
  }
  trap.set(50);
  CHECK_THROWS_AS(finite(ranges::views::iota(0, 99), chain), blown);
}

TEST_CASE("a progress callback that throws") {
  const auto start = world(torus({300, 300}), soup(0.4));
  const auto throws = [](std::int64_t /*generation*/) { throw blown{}; };
  CHECK_THROWS_AS(start | evolve(rules::conway, 99, {.progress = throws}), blown);
  CHECK(start == world(torus({300, 300}), soup(0.4)));
}

TEST_CASE("many threads read and evolve one world, on every engine") {
  const auto answer = [](const any_world& w, engine which, const any_rule& rule) {
    return display(w | evolve(rule, 9, {.engine = which}), near_origin) + display(w, near_origin);
  };
  for (const engine which : detail::every_engine()) {
    CAPTURE(to_string(which));
    const auto make = [which]() -> any_world {
      if (which == engine::dense || which == engine::graph) return world(torus({30, 30}), soup(0.4));
      if (which == engine::light_cone) return world(infinite<2>(), soup(0.4)) | evolve(rules::conway, 3);
      return patch(infinite<2>(), 12, soup(0.4));
    };
    const any_world shared = make();
    const any_rule rule = rules::life_like({3, 6}, {2, 3});
    std::vector<std::future<std::string>> answers;
    while (answers.size() < 8) answers.push_back(std::async(std::launch::async, answer, shared, which, rule));
    for (auto& one : answers) CHECK(one.get() == answer(make(), which, rule));
  }
}

TEST_CASE("a value that does not fit its type is an error, and is never cut short") {
  using bytes = world<point<2>, std::uint8_t>;
  const bytes empty(torus({9, 9}));
  const auto by_count = [](std::uint8_t, int) { return 300; };
  const auto by_looking = [](std::uint8_t, const neighbourhood<std::uint8_t>&, moment) { return 300; };
  const auto by_place = [](point<2>, std::uint8_t, const neighbourhood<std::uint8_t>&) { return 300L; };
  const auto by_reals = [](std::uint8_t, int) { return 300.0; };
  for (const any_rule& rule : {any_rule(by_count), any_rule(by_looking), any_rule(by_place), any_rule(by_reals),
                               any_rule(declared(by_count, {.states = 256})), rules::asynchronous(by_count, 0.5)})
    CHECK_REFUSED("300", empty | evolve(rule));

  const std::map<point<2>, int> wide{{{0, 0}, 65536}};
  CHECK_REFUSED("65536", bytes(torus({9, 9}), wide));
  CHECK_REFUSED("65536", empty.with(wide));
  CHECK_REFUSED("65536", empty.with({0, 0}, wide.begin()->second));
  CHECK_REFUSED("65536", population(empty, wide.begin()->second));
  CHECK_REFUSED("state 200", world<point<2>, std::int8_t>(torus({9, 9}), [](point<2>) { return 200; }));
  CHECK_REFUSED("state 200", as<std::int8_t>(empty.with({0, 0}, 200)));
  CHECK(population(world<point<2>, bool>(torus({9, 9}), wide)) == 1);

  const auto narrow_count = [](bool, std::uint8_t live) { return live == 3; };
  CHECK_REFUSED("count of neighbours", world(torus({40, 40}, moore(8))) | evolve(narrow_count));
}

TEST_CASE("nesting that is too deep for the stack is an error, and is taken apart without a crash") {
  const auto nested = [](auto start, int depth) {
    for (int made = 0; made < depth; ++made) start = start | moved(point{1, 0});
    return start;
  };
  const auto bits = world(infinite<2>(), [](point<2> p) { return p[0] == 0; });
  const auto reals = world(infinite<2>(), [](point<2> p) { return p[0] == 0 ? 0.5 : 0.0; });
  CHECK(nested(bits, 200)(point{200, 3}));
  CHECK(nested(reals, 200)(point{200, 3}) == 0.5);
  CHECK_THROWS_AS(static_cast<void>(nested(bits, 100'000)(point{0, 0})), limit_error);
  CHECK_THROWS_AS(static_cast<void>(nested(reals, 100'000)(point{0, 0})), limit_error);
}
