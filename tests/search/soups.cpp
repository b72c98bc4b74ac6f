#include "support/random_worlds.hpp"

#include <topolife/detail/soup_lanes.hpp>
#include <topolife/search.hpp>

#include <map>
#include <ranges>

TEST_CASE("Catagolue's soups, and what the first of them leave") {
  const search::soup_options options{.soups = 3, .prefix = "topolife"};
  const any_world first = search::soup_of(infinite<2>(), options, 0);
  CHECK(population(first) == 123);
  CHECK(display(first, {{0, 0}, {15, 0}}, {.dead = "."}) == "***.*...**...*.*");

  search::soup_options noting = options;
  std::vector<search::soup_result> each;
  noting.each = [&each](std::uint64_t seed, const search::soup_result& left) {
    CHECK(seed == each.size());
    each.push_back(left);
  };
  const search::census_result found = search::census(infinite<2>(), rules::conway, noting);
  CHECK(each.at(0) == std::map<std::string, std::int64_t>{{"xp2_7", 1}, {"xs4_33", 2}, {"xs5_253", 1}, {"xs6_696", 1}});
  CHECK((found.soups == 3 && found.kinds.at(0).example.code == "xs4_33" && found.kinds.at(0).count == 7));
  CHECK_REFUSED("16 x 16", search::census(torus({8, 8}), rules::conway, options));
}

TEST_CASE("a census is the same on any number of threads, and lists what does not settle") {
  const auto summary = [](unsigned threads) {
    const auto found =
        search::census(infinite<2>(), rules::conway,
                       {.side = 8, .soups = 70, .seed = 5, .limits = {.generations = 240}, .threads = threads});
    CHECK((found.soups == 70 && !found.unsettled.empty() && found.unsettled.size() < 70));
    std::string text = std::to_string(found.unsettled.back());
    for (const auto& [count, example, seed] : found.kinds)
      text += example.code + std::to_string(count) + " " + std::to_string(seed) + display(example.world);
    return text;
  };
  CHECK(summary(1) == summary(3));
  CHECK(search::census(infinite<2>(), parse_rule("seeds"), {.soups = 2, .limits = {.population = 2000}}).unsettled ==
        std::vector<std::uint64_t>{0, 1});
}

TEST_CASE("a census that is stopped has the soups so far") {
  std::stop_source stop;
  const auto found = search::census(infinite<2>(), rules::conway,
                                    {.side = 5,
                                     .soups = 1'000'000,
                                     .limits = {.stop = stop.get_token()},
                                     .each = [&stop](std::uint64_t seed, const search::soup_result& /*left*/) {
                                       std::ignore = seed == 20 && stop.request_stop();
                                     }});
  CHECK((found.soups > 20 && found.soups < 100));
}

TEST_CASE("soups in lanes have the cycles that they have alone") {
  const auto every_other = [](int cell) { return std::array{(cell + 2) % 40, (cell + 38) % 40, (cell + 6) % 40}; };
  const std::vector<std::pair<any_space, std::string>> settings{
      {torus({8, 8}), "life"},
      {box({7, 5}), "B3/S2-i34q"},
      {klein({6, 5}), "/2/3"},
      {geodesic(2), "B2/S34"},
      {torus({6, 6}, triangular), "B45/S34"},
      {finite(std::views::iota(0, 20) | std::views::transform([](int k) { return 2 * k; }), every_other), "B01/S2"},
      {torus({6, 6}), "critters"},
      {box({6, 4}), "life|highlife|seeds"},
      {torus({7, 5}), "LifeSuper"}};
  for (const auto& [where, name] : settings) {
    const any_rule rule = parse_rule(name);
    for (const std::int64_t limit : {1, 20, 3000}) {
      const std::int64_t soups = name == "life" ? 700 : 12;
      const auto cycles =
          search::cycles_of_soups(where, rule, {.density = 0.4, .soups = soups, .seed = 9, .limits = {limit}});
      REQUIRE(std::ssize(cycles) == soups);
      for (std::size_t k = 0; k < cycles.size(); ++k)
        REQUIRE_MESSAGE(cycles[k] == find_cycle(any_world(world(where, soup(0.4, 9 + k))), rule, limit), name, " soup ",
                        k, " within ", limit);
    }
  }
}

TEST_CASE("the lanes take a rule that has to be learnt, and one that takes the cell") {
  // A cell with seven live neighbours is rare at this density, so some soups meet what the first few did not.
  const auto rarely_ages = [](any_state self, int live) -> any_state {
    if (self > 1) return self == 4 ? 0 : self + 1;
    if (live >= 7) return 2;
    return live == 3 || (self == 1 && live == 2) ? 1 : 0;
  };
  const auto two_lands = [](point<2> p, bool alive, const neighbourhood<bool>& around) {
    return rules::conway(alive, around.count(true)) || (p[0] > 3 && around.count(true) == 6);
  };
  const any_space where = box({7, 6});
  for (const any_rule& rule : {any_rule(rarely_ages), any_rule(two_lands)}) {
    CHECK(detail::suits_lanes(where, rule, {0.2, 0, 150, 30}));
    const auto cycles = search::cycles_of_soups(where, rule, {.density = 0.2, .soups = 150, .limits = {30}});
    for (std::size_t seed = 0; seed < cycles.size(); ++seed)
      REQUIRE(cycles[seed] == find_cycle(any_world(world(where, soup(0.2, seed))), rule, 30, {.engine = engine::loop}));
  }
}

TEST_CASE("soups on thin and tiny lattices have their own cycles too, under any rule") {
  CHECK(search::cycles_of_soups(cylinder({30, 2}), rules::conway, {.soups = 100}).at(0) ==
        find_cycle(world(cylinder({30, 2}), soup(0.5)), rules::conway));
  int in_lanes = 0;
  CHECK(testing::for_all(
      [&in_lanes] {
        const lattice grid = draw_tiny_lattice();
        const any_space where(grid);
        any_rule rule = draw_rule(static_cast<std::size_t>(grid.stencil().size(grid.dimensions())), false);
        if (one_in(5)) rule = rules::where(soup(0.5), rule, rules::conway);
        in_lanes += detail::suits_lanes(where, rule, {0.5, 0, 5, 40}) ? 1 : 0;
        const auto cycles = search::cycles_of_soups(where, rule, {.soups = 5, .limits = {40}, .threads = 1});
        for (std::size_t seed = 0; seed < cycles.size(); ++seed) {
          const any_world start = world(where, soup(0.5, seed));
          RC_ASSERT(cycles[seed] == find_cycle(start, rule, 40, {.engine = engine::reference}));
        }
      },
      {.trials = 200}));
  CHECK(in_lanes >= 120);
}

TEST_CASE("a rule keeps its period on one topology while it runs on another, so threads name objects alike") {
  const any_space ring = parse_topology("torus:10x10");
  const any_rule turns = parse_rule("life|highlife|B3/S238").on(ring);
  for (const any_space& where : {ring, parse_topology("torus:8x8")})
    CHECK((any_world(where, soup(0.4)) | evolve(turns, 3)).generation() == 3);
  CHECK(detail::period_of(turns, ring) == 3);

  const auto counts_with = [&](unsigned threads) {
    search::soup_options options{.soups = 60};
    options.limits.generations = 300;
    options.threads = threads;
    std::map<std::string, std::int64_t> counts;
    for (const auto& kind : search::census(ring, turns, options).kinds) counts[kind.example.code] = kind.count;
    return counts;
  };
  CHECK(counts_with(1).contains("xp3_33"));
  CHECK(counts_with(2) == counts_with(1));
}

TEST_CASE("a rule of real numbers is refused by name") {
  const any_rule blur = [](double /*self*/, double sum) { return sum / 8; };
  CHECK_REFUSED("only states from 0 to 255", search::census(infinite<2>(), blur));
  CHECK_REFUSED("only states from 0 to 255", search::cycles_of_soups(torus({5, 5}), blur));
  CHECK_REFUSED("only states from 0 to 255", search::settle(world(infinite<2>(), glider()), blur));
}
