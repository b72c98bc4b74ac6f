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
