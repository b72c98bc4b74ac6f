#include "support/drawing.hpp"

TEST_CASE("a cycle that is found by leaps is the first that single steps meet") {
  CHECK(testing::for_all(
      [] {
        const auto tube = grid({axis::unbounded(), axis::wrapped(any_from(3, 12))});
        const auto start = patch(tube, 3, soup(0.4, any_from<std::uint64_t>(0, 100'000))).renumbered(any_from(0, 9));
        const std::int64_t limit = any_from(0, 150);
        std::optional<cycle> wanted;
        std::vector<world<point<2>>> seen;
        const auto left = [](const auto& w) { return point{bounds(w) ? bounds(w)->min[0] : 0, 0}; };
        for (auto w = start; !wanted && std::ssize(seen) <= limit; w = w | evolve(rules::conway)) {
          const auto twin = std::ranges::find(seen, w | moved(-left(w)));
          if (twin != seen.end()) {
            const auto then = start | evolve(rules::conway, twin - seen.begin());
            wanted = cycle{then.generation(), seen.end() - twin, left(w) - left(then)};
          }
          seen.push_back(w | moved(-left(w)));
        }
        return find_cycle(start, rules::conway, limit) == wanted;
      },
      {.trials = 60}));

  const auto roomy = world(torus({2003, 2003}), picture({".*.", "..*", "***"}));
  CHECK(find_cycle(roomy, rules::conway) == cycle{0, 8012, {0, 0}});
  CHECK(find_cycle(roomy, rules::conway, 8012));
  CHECK_FALSE(find_cycle(roomy, rules::conway, 8011));
  CHECK_FALSE(find_cycle(open_named("gun").world, rules::conway));
}

TEST_CASE("until_still gives the first world that one step leaves as it is") {
  // A row loses a cell from each end in each step.
  const auto wears = [](bool alive, int live) { return alive && live == 2; };
  const auto row = [](std::int64_t life) {
    return world(box({300}), [life](point<1> p) { return p[0] < 2 * life; }).renumbered(5);
  };
  for (std::int64_t life = 0; life < 70; ++life) {
    const auto still = row(life) | until_still(wears, life);
    CHECK(population(still) == 0);
    CHECK(still.generation() == 5 + life);
    CHECK(until_still(wears)(row(life)).generation() == 5 + life);
  }
  CHECK((row(9) | (evolve(wears, 2) | until_still(wears, INT64_MAX) | evolve(wears))).generation() == 15);
  CHECK_THROWS_AS(static_cast<void>(row(40) | until_still(wears, 39)), limit_error);
  CHECK_REFUSED("limit of 99 generations", world(infinite<2>(), picture({"***"})) | until_still(rules::conway, 99));
  CHECK_REFUSED("cannot be negative", row(1) | until_still(wears, -1));
  CHECK_REFUSED("no population", world(infinite<2>(), soup(0.5)) | until_still(rules::conway));

  const auto rests_once = [](bool alive, int, moment now) { return now.generation() == 21 ? alive : !alive; };
  CHECK((world(box({3})) | until_still(rests_once, 100)).generation() == 21);

  std::vector<std::int64_t> reports;
  const auto note = [&reports](std::int64_t generation) { reports.push_back(generation); };
  CHECK((row(100) | until_still(wears, 1000, {.progress = note})).generation() == 105);
  CHECK(!reports.empty());
  CHECK(std::ranges::is_sorted(reports));

  std::stop_source source;
  const auto stop_early = [&source](std::int64_t generation) {
    if (generation >= 20) source.request_stop();
  };
  const auto stopped = row(100) | until_still(wears, 1000, {.progress = stop_early, .stop = source.get_token()});
  CHECK(population(stopped) > 0);
  CHECK(stopped == (row(100) | evolve(wears, stopped.generation() - 5)));
}
