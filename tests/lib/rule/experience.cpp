// What is learnt stays with a rule, from one call of `evolve` to the next.
#include "rule/experience.hpp"

#include "rule/bound_rule.hpp"
#include "support/checks.hpp"

namespace {

auto excitable(const int& threshold, int& calls) {
  return [&threshold, &calls](any_state self, const neighbourhood<any_state>& around) {
    ++calls;
    return static_cast<any_state>(self == 0 ? static_cast<int>(around.count(1) >= threshold) : (self + 1) % 5);
  };
}

world<point<2>, any_state> medium(coordinate side) {
  return world(torus({side, side}), mixed_soup({0.2, 0.1, 0.1, 0.1}));
}

}  // namespace

TEST_CASE("a lift is bought when the rent comes to its price, which then doubles") {
  detail::lift_account account(1);
  CHECK(!account.buy(0.6));
  account.pay_rent(0.6);
  CHECK(account.buy(0.6) == doctest::Approx(1.2));
  CHECK(!account.buy(1.9));
  account.note_use(0.5);
  CHECK(account.buy(1.9));
  account.note_failure(0.9);
  CHECK(!account.buy(7));
}

TEST_CASE("single steps come to learn a rule, even one that is named afresh in each") {
  const int threshold = 1;
  int calls = 0;
  auto w = medium(400) | evolve(excitable(threshold, calls));
  CHECK(last_engine(w) == engine::loop);

  // However quick the loop is, its rent adds up.
  while (w.generation() < 20'000 && (last_engine(w) != engine::dense || calls > 1000)) {
    calls = 0;
    w = w | evolve(excitable(threshold, calls));
  }
  CHECK(last_engine(w) == engine::dense);
  CHECK(calls <= 1000);
}

TEST_CASE("what was learnt is dropped when the rule changes") {
  int threshold = 1;
  int calls = 0;
  const any_rule rule = excitable(threshold, calls);
  const auto start = medium(40);
  for (const int changed : {1, 2, 2, 1, 3}) {
    threshold = changed;
    const auto learnt = start | evolve(rule, 9, {.engine = engine::dense});
    CHECK(last_engine(learnt) == engine::dense);
    CHECK(learnt == (start | evolve(rule, 9, {.engine = engine::loop})));
  }
}

TEST_CASE("checking it shows the rule no state higher than the world has") {
  int states = 9;
  int highest_seen = 0;
  const any_rule cyclic = [&](any_state self, const neighbourhood<any_state>&) {
    highest_seen = std::max<int>(highest_seen, self);
    return static_cast<any_state>((self + 1) % states);
  };
  const auto start = as<any_state>(world(torus({20, 20})));
  CHECK(population(start | evolve(cyclic, 8, {.engine = engine::dense}), 8) == 400);
  states = 3;
  highest_seen = 0;
  CHECK(population(start | evolve(cyclic, 8, {.engine = engine::dense}), 2) == 400);
  CHECK(highest_seen == 2);
}

TEST_CASE("one graph serves every seed, and each seed keeps its own draws") {
  const auto fickle = [](bool alive, int live, moment now) { return live > 1 && now.chance(0.3) ? !alive : alive; };
  const auto undeclared = [fickle](any_state self, int live, moment now) -> any_state {
    return fickle(self != 0, live, now);
  };
  for (const any_space& where : {any_space(torus({30, 30})), any_space(penrose(5))}) {
    const any_world start = world(where, soup(0.5));
    const evolve_options lifted{.engine = where.lattice() ? engine::dense : engine::graph};
    const auto graph_with = [&](std::uint64_t seed) {
      return *detail::bind(seeded(fickle, seed), detail::access::data(where))->graph();
    };
    CHECK(graph_with(1) == graph_with(2));
    for (const any_rule& rule : {any_rule(fickle), any_rule(undeclared), rules::asynchronous(fickle, 0.5)}) {
      for (std::uint64_t seed = 1; seed <= 3; ++seed)
        CHECK((start | evolve(seeded(rule, seed), 6, lifted)) ==
              (start | evolve(seeded(rule, seed), 6, {.engine = engine::reference})));
    }
  }
}

TEST_CASE("choose_engine names the engine that runs") {
  int calls = 0;
  const int threshold = 1;
  const auto walks = [](any_state self, const neighbourhood<any_state>& around) {
    for (const any_state other : around) self = static_cast<any_state>(self + other);
    return self;
  };
  const auto by_place = [](point<2> p, bool, const neighbourhood<bool>& around) {
    return (p[0] * p[1] >> around.count(true) & 1) != 0;
  };
  std::vector<std::pair<int, int>> spokes;
  for (int rim = 1; rim < 300; ++rim) spokes.emplace_back(0, rim);

  struct trial {
    any_world start;
    any_rule rule;
    int steps;
    engine wanted;
  };
  for (const auto& [start, rule, steps, wanted] :
       {trial{medium(64), excitable(threshold, calls), 1, engine::loop},
        trial{medium(256), excitable(threshold, calls), 1000, engine::dense}, trial{medium(64), walks, 3, engine::loop},
        trial{world(infinite<2>(), glider()), walks, 1, engine::loop},
        trial{world(torus({64, 64}), soup(0.5)), by_place, 600, engine::loop},
        trial{world(graph(spokes), soup(0.5)), rules::conway, 9, engine::loop}}) {
    CHECK(choose_engine(start, rule, steps).engine == wanted);
    CHECK(last_engine(start | evolve(rule, steps)) == wanted);
  }
  CHECK(choose_engine(medium(256), walks).engine == engine::loop);

  const auto reads_all = [](any_state self, const neighbourhood<any_state>& around) {
    for (int place = 0; place < 49; ++place)
      self = static_cast<any_state>(self + around.at({(place % 7) - 3, (place / 7) - 3}));
    return static_cast<any_state>(self % 5);
  };
  CHECK(choose_engine(world(torus({200, 200}, moore(3)), mixed_soup({0.3, 0.3})), reads_all).engine == engine::loop);
}

TEST_CASE("a glider goes far under a rule with a long period") {
  const auto slow_clock = [](bool alive, int live, moment now) {
    return now.phase(1000) >= 0 && (live == 3 || (alive && live == 2));
  };
  constexpr coordinate far = 250'000'000'000;
  CHECK((world(infinite<2>(), glider()) | evolve(slow_clock, 4 * far)) == world(infinite<2>(), glider({far, far})));
}

TEST_CASE("a combinator has a graph wherever its parts have, however large") {
  const setting wide = parse_setting({"torus:34x33", "", "R12,C3,M1,S150..320,B200..300,NM"});
  const any_rule other = parse_rule("R12,C3,M1,S250..260,B240..400,NM");
  const any_world start = world(wide.topology, soup(0.4));
  for (const any_rule& rule :
       {rules::asynchronous(wide.rule, 0.6, 3), rules::noisy(rules::asynchronous(wide.rule, 0.6, 3), 0.2, 4),
        rules::alternating(wide.rule, other), rules::where(soup(0.5), wide.rule, rules::asynchronous(other, 0.5, 5))})
    CHECK((start | evolve(rule, 3, {.engine = engine::dense})) ==
          (start | evolve(rule, 3, {.engine = engine::reference})));
}
