// What a rule captures may change between calls of one evolver, as a temperature does.

#include "support/checks.hpp"

namespace {

/// Gives `knob` each value in turn, and holds one evolver to a reference that has kept nothing.
template <class Value>
void check_follows(const any_space& where, const std::function<any_rule()>& make_rule, Value& knob,
                   const std::vector<Value>& values) {
  for (const engine which :
       {engine::automatic, engine::dense, engine::graph, engine::loop, engine::tiles, engine::hashlife}) {
    const any_world start = patch(where, 6, soup(0.5));
    const any_rule rule = make_rule();
    const auto step = evolve(rule, 2, {.engine = which});
    for (const Value& value : values) {
      knob = value;
      INFO(where.name(), " on ", to_string(which), " with ", value);
      if (message_of([&] { return choose_engine(start, make_rule(), {.engine = which}); }) != "nothing") continue;
      const bool agrees = (start | step) == (start | evolve(make_rule(), 2, {.engine = engine::reference}));
      CHECK(agrees);
    }
  }
}

std::vector<any_space> some_spaces() { return {torus({16, 16}), box({9, 2}), geodesic(2), infinite<2>()}; }

}  // namespace

TEST_CASE("annealing") {
  double p = 1;
  const auto step = evolve([&p](bool, int, moment now) { return now.chance(p); });
  const auto start = world(torus({64, 64}));
  CHECK(population(start | step) == 4096);
  p = 0;
  CHECK(population(start | step) == 0);

  const auto cools = [&p](bool alive, int live, moment now) { return live > 0 && now.chance(p) ? !alive : alive; };
  for (const any_space& where : some_spaces()) check_follows(where, [&] { return cools; }, p, {0.0, 0.5, 0.4, 1.0});
}

TEST_CASE("each form of rule follows what it captures, alone or inside another") {
  int born = 0;
  const auto by_count = [&born](bool alive, int live) { return live == born || (alive && live == 2); };
  const auto by_looking = [&born](bool, const neighbourhood<bool>& around) {
    return born == 1 ? around.count(true) == 1 : around[0] && around.count(true) < born;
  };
  const auto by_phase = [&born](bool alive, int live, moment now) { return now.phase(born) == 1 ? live == 1 : alive; };
  for (const any_space& where : some_spaces()) {
    check_follows(where, [&] { return by_count; }, born, {3, 1, 3});
    check_follows(where, [&] { return by_looking; }, born, {1, 3, 4});
    check_follows(where, [&] { return by_phase; }, born, {1, 2, 1});
    check_follows(where, [&] { return rules::alternating(rules::by_default, by_count); }, born, {3, 1});
  }
  // Birth on zero changes what becomes of endless space.
  check_follows(infinite<2>(), [&] { return by_count; }, born, {3, 0, 3});
}

TEST_CASE("so does a test of the cell, down to a single one") {
  coordinate column = 0;
  const auto is_frozen = [&column](point<2> p) { return p == point{column, 1}; };
  const auto make_rule = [&] { return rules::where(is_frozen, rules::life_like({1, 2, 3, 4, 5}, {}), rules::conway); };
  check_follows(torus({16, 16}), make_rule, column, {0, 1, 2, 3, 0});
}

TEST_CASE("and so does a rule that adapts to its topology") {
  struct follows_knob {
    const int* born;
    any_rule on(const any_space& /*where*/) const { return rules::life_like({*born}, {2}); }
  };
  int born = 0;
  check_follows(torus({16, 16}), [&] { return follows_knob{&born}; }, born, {3, 1});
}

TEST_CASE("a table is not checked where the run would take fewer calls") {
  std::size_t calls = 0;
  const auto scramble = [&calls](any_state self, const neighbourhood<any_state>& around) {
    ++calls;
    for (const any_state other : around) self = static_cast<any_state>(((2 * self) + other) % 3);
    return self;
  };
  const auto step = evolve(declared(scramble, {.states = 3}));
  const any_world start = world(torus({8, 8}), soup(0.5));
  const any_world first = start | step;
  calls = 0;
  CHECK((start | step) == first);
  CHECK(calls <= 2 * 64);
}
