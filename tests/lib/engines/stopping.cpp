// A run that is told to stop does so in the middle of a generation, and hands back the one before.
#include "support/checks.hpp"

TEST_CASE("every engine that calls the rule stops within a few thousand calls") {
  const auto start = world(torus({150, 150}), soup(0.4));
  for (const engine which : {engine::loop, engine::light_cone, engine::reference}) {
    CAPTURE(to_string(which));
    constexpr int stop_at = 150 * 150 * 9 + 100;
    std::stop_source stop;
    int calls = 0;
    const auto life = [&](point<2> /*cell*/, bool alive, const neighbourhood<bool>& around) {
      if (++calls == stop_at) stop.request_stop();
      return rules::conway(alive, around.count(true));
    };
    const auto stopped = start | evolve(life, 1'000'000, {.engine = which, .stop = stop.get_token()});
    CHECK(calls < stop_at + 5000);
    CHECK(stopped.generation() >= 5);  // A vectorised loop may come to a cell twice.
    CHECK(stopped == (start | evolve(rules::conway, stopped.generation())));
  }
}

TEST_CASE("a search for a cycle, and a run on a function, stop while they ask for neighbours") {
  std::stop_source stop;
  int calls = 0;
  const auto line = [&](int i) {
    if (++calls == 1000) stop.request_stop();
    return std::array{i - 1, i + 1};
  };
  const auto start = world(line, std::views::iota(0, 100'000));
  CHECK_FALSE(find_cycle(start, rules::life_like({1}, {1}), 99, {.stop = stop.get_token()}));
  CHECK(calls < 10'000);
}

TEST_CASE("what a poll throws ends a run, or a question that has to be worked out") {
  struct given_up {};
  const auto start = world(torus({64, 64}), soup(0.4));
  const auto far_ahead = world(infinite<2>(), soup(0.4)) | evolve(rules::conway, 300);
  {
    const polling impatient([] { throw given_up{}; }, std::chrono::milliseconds(0));
    CHECK_THROWS_AS(std::ignore = start | evolve(rules::conway, 1000), given_up);
    CHECK_THROWS_AS(far_ahead({0, 0}), given_up);
  }
  const auto cone = world(box({601, 601}), [](point<2> p) { return soup(0.4)(p - point{300, 300}); });
  CHECK(far_ahead({0, 0}) == (cone | evolve(rules::conway, 300))({300, 300}));
}
