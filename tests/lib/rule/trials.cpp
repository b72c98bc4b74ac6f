// What a rule is shown when the library tries it, and what is concluded from that.
#include "support/checks.hpp"

#include <topolife/testing.hpp>

#include <random>

namespace {

std::array<int, 2> whole_numbers(int i) { return {i - 1, i + 1}; }

}  // namespace

TEST_CASE("a rule is shown only neighbourhoods of a size that some cell has") {
  std::set<std::size_t> sizes;
  const auto either = [&sizes](bool, const neighbourhood<bool>& around) {
    sizes.insert(around.size());
    return around.count(true) == 1;
  };
  CHECK((world(whole_numbers, {0}) | evolve(either, 2))(2));
  CHECK_FALSE((world(whole_numbers) | evolve(either, 2))(2));
  CHECK(sizes == std::set<std::size_t>{2});

  const auto by_index = [](bool, const neighbourhood<bool>& around) { return around[0] != around[1]; };
  CHECK(population(world(whole_numbers, {0}) | evolve(by_index, 3)) == 4);
  CHECK(population(world(whole_numbers) | evolve(by_index, 3)) == 0);
}

TEST_CASE("a rule is given only counts that some cell can have") {
  for (const auto& [where, degree] : {std::pair{any_space(box({9, 1})), 2},
                                      {box({2, 2}), 3},
                                      {box({2, 9}, hexagonal), 4},
                                      {box({unbounded, 2}, von_neumann(2)), 7}}) {
    int most = 0;
    static_cast<void>(world(where) | evolve([&most](bool, int live) { return (most = std::max(most, live)) < 0; }));
    CHECK(most == degree);
  }
}

TEST_CASE("a rule that counts empty neighbours is not taken at its word") {
  const auto lonely =
      declared([](bool, const neighbourhood<bool>& around) { return around.count(false) == 2; }, {.counts_only = true});
  CHECK((world(whole_numbers, {0}) | evolve(lonely))(100));
  CHECK((world(whole_numbers, [](int i) { return i == 0; }) | evolve(lonely))(100));

  const auto forked = [](int i) { return i == 100 ? std::vector{99, 101, 100} : std::vector{i - 1, i + 1}; };
  const auto at_fork =
      declared([](bool, const neighbourhood<bool>& around) { return around.count(false) == 3; }, {.counts_only = true});
  CHECK((world(forked, {0}) | evolve(at_fork))(100));

  const auto by_loop = [](bool, const neighbourhood<bool>& around) { return std::ranges::count(around, true) == 1; };
  CHECK(population(world(whole_numbers, {0}) | evolve(declared(by_loop, {.counts_only = true}))) == 2);
}

TEST_CASE("a rule that draws at random is refused, and told what to write") {
  std::mt19937 random(1);
  const auto noisy = [&random](bool alive, int live) { return rules::conway(alive, live) != (random() % 1000 == 0); };
  CHECK_REFUSED("chance(p)", world(torus({9, 9}), soup(0.5)) | evolve(noisy));
  const auto contagious = [&random](bool, const neighbourhood<bool>& around) {
    return around.count(true) > 0 && random() % 2 == 0;
  };
  for (const any_space& where : {any_space(box({9, 9})), any_space(infinite<2>()), any_space(geodesic(2))}) {
    CHECK_REFUSED("pure function", world(where) | evolve(contagious));
  }
  CHECK_REFUSED("pure function",
                world(whole_numbers, {0}) | evolve([&random](bool, int) { return random() % 2 == 0; }));
}

TEST_CASE("the kit checks declared traits against the function") {
  const auto report = [](const any_rule& rule) { return testing::engines_agree(box({5, 4}), {.rule = rule}).report; };
  const auto follows_twos = [](any_state, const neighbourhood<any_state>& around) -> any_state {
    return around.count(2) > 0 ? 2 : 1;
  };
  CHECK(report(declared(follows_twos, {.states = 3, .counts_only = true, .seen_as = {0, 0, 2}})).empty());
  CHECK(report(declared(follows_twos, {.states = 3, .seen_as = {0, 1, 1}})).find("seen_as is false") !=
        std::string::npos);
  const auto copies_first = [](bool, const neighbourhood<bool>& around) { return around[0]; };
  CHECK(report(declared(copies_first, {.counts_only = true})).find("counts_only is false") != std::string::npos);
  const auto by_degree = [](bool, const neighbourhood<bool>& around) { return around.size() == 3; };
  CHECK(report(declared(by_degree, {.counts_only = true})).find("counts_only is false") != std::string::npos);
  for (const char* name : {"LifeHistory", "WireWorld", "345/2/4", "tlife", "12/2-a/3"})
    CHECK(report(parse_rule(name)).empty());
}
