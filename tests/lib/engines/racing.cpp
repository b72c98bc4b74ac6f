// Undeclared, timed and nested rules on every engine, and in races whose clock the test sets.

#include "base/threads/thread_clock.hpp"
#include "support/random_worlds.hpp"

#include <map>
#include <set>

namespace {

/// Each look at the clock finds it so many seconds later.
detail::thread_clock::setting ticking(double seconds) {
  return detail::thread_clock::setting([seconds, time = 0.0]() mutable { return time += seconds; });
}

any_state spread_of_fire(any_state self, const neighbourhood<any_state>& around, moment now) {
  if (self != 0) return 2;
  return around.count(1) > 0 && now.chance(0.5) ? 1 : 0;
}

}  // namespace

TEST_CASE("undeclared and nested rules agree with the reference on every engine, however small the space") {
  std::map<engine, int> finished;
  CHECK(testing::for_all(
      [&finished] {
        const std::array<any_space, 4> spaces{any_space(draw_tiny_lattice()), torus({24, 9}), geodesic(2),
                                              infinite<2>(one_in(2) ? stencil(moore) : stencil(hexagonal))};
        const any_space where = spaces.at(std::min(any_from(0U, 4U), 3U));
        const any_rule rule = draw_nested_rule(any_from(0, 2));
        const any_world start = patch(where, 3, draw_states(2));
        const int steps = any_from(1, 12);
        const any_world wanted = start | evolve(rule, steps, {.engine = engine::reference});
        for (const engine which : detail::every_engine()) {
          if (message_of([&] { return choose_engine(start, rule, {.engine = which}); }) != "nothing") continue;
          const any_world end = start | evolve(rule, steps, {.engine = which});
          ++finished[last_engine(end).value()];
          if (end != wanted) RC_FAIL(std::string(to_string(which)));
        }
      },
      {.trials = 120}));
  for (const engine which : detail::every_engine()) CHECK_MESSAGE(finished[which] >= 5, to_string(which));
}

TEST_CASE("whoever wins a race, the world is the same") {
  std::set<engine> winners;
  CHECK(testing::for_all(
      [&winners] {
        const any_rule rule = one_in(4) ? draw_rule(8, true) : draw_nested_rule(any_from(0, 1));
        const any_world start = patch(infinite<2>(), 2, draw_states(2));
        const int steps = any_from(100, 160);
        const auto clock = ticking(std::array{0.0, 1e-3, 1.0}.at(any_from(0U, 2U)));
        const any_world end = start | evolve(rule, steps);
        winners.insert(last_engine(end).value());
        return end == (start | evolve(rule, steps, {.engine = engine::sparse}));
      },
      {.trials = 30}));
  CHECK(winners.contains(engine::tiles));
  CHECK(winners.contains(engine::hashlife));
}

TEST_CASE("HashLife leaves a race under a rule that proves to draw, or to differ from place to place") {
  const auto clock = ticking(1e-3);
  const auto spark = as<any_state>(world(infinite<2>(), picture({"***", "***", "***"})));
  const auto burns = [](any_state self, const neighbourhood<any_state>& around) {
    return static_cast<any_state>(self != 0 ? 2 : int{around.count(1) > 0});
  };
  const auto is_east = [](point<2> p) { return p[0] > 0; };
  for (const any_rule& rule :
       {any_rule(spread_of_fire), rules::asynchronous(burns, 0.5), rules::where(is_east, burns, rules::conway)}) {
    const bool agrees = (spark | evolve(rule, 120)) == (spark | evolve(rule, 120, {.engine = engine::sparse}));
    CHECK(agrees);
  }
}

TEST_CASE("laps are skipped in a race that HashLife has little room for") {
  const auto start = world(infinite<2>(), glider());
  const scoped_budget small(96 << 10);
  CHECK((start | evolve(rules::conway, 1'000'000'000'000'000)) == (start | moved(250'000'000'000'000 * point{1, 1})));
}
