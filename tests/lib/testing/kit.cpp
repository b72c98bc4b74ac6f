// Each law and property of the kit can fail, on a topology that is broken on purpose.
#include "support/checks.hpp"

#include <topolife/testing.hpp>

#include <range/v3/view/iota.hpp>

#include <sstream>

using namespace topolife::testing;

namespace {

std::array<int, 2> number_line(int i) { return {i - 1, i + 1}; }

space<int> ring(int size) {
  return finite(ranges::views::iota(0, size),
                [size](int i) { return std::array{(i + size - 1) % size, (i + 1) % size}; });
}

/// It claims to reach `radius` cells each way, but its function reaches one.
struct boastful {
  int radius;
  std::array<point<1>, 2> operator()(point<1> p) const { return {(p[0] + 29) % 30, (p[0] + 1) % 30}; }
  topolife::lattice lattice() const { return {{axis::wrapped(30)}, moore(radius)}; }
};

template <class Printable>
std::string text_of(const Printable& value) {
  std::ostringstream out;
  out << value;
  return out.str();
}

}  // namespace

TEST_CASE("a sound topology has no findings") {
  CHECK(check_laws(ring(9)).findings.empty());
  CHECK(check_laws(number_line).findings.empty());
  CHECK(check_laws(boastful{1}).findings.empty());
  CHECK(choose_engine(world(boastful{1}), rules::conway).engine == engine::dense);
}

TEST_CASE("each law can fail") {
  const auto fails = [](const law_report& report, law which) { return !report && report.breaks(which); };
  const auto skewed = [](int i) { return std::array{i - 1, i == 700 ? i + 2 : i + 1}; };
  CHECK(fails(check_laws(skewed), law::mutual_links));
  CHECK(text_of(check_laws(skewed)).find("700 lists 702") != std::string::npos);
  CHECK(check_laws_from(skewed, -5000));
  CHECK(check_laws(skewed, {.allow = {law::mutual_links}}));
  CHECK(fails(check_laws(finite({0, 1, 2}, number_line)), law::nothing_dropped));
  CHECK(fails(check_laws([calls = std::make_shared<int>()](int i) { return std::array{i + (++*calls % 2)}; }),
              law::pure_function));
  CHECK(fails(check_laws(boastful{2}), law::lattice_agrees));
}

TEST_CASE("a remark is a failure only if the caller says so") {
  const std::vector<std::pair<any_space, law>> cases{{ring(1), law::no_self_links},
                                                     {ring(2), law::no_repeats},
                                                     {box({3}), law::even_degree},
                                                     {graph({{0, 1}, {2, 3}}), law::connected},
                                                     {ring(4), law::distinct_neighbourhoods}};
  for (const auto& [where, which] : cases) {
    CHECK(check_laws(where));
    CHECK(check_laws(where).breaks(which));
    CHECK_FALSE(check_laws(where, {.require = {which}}));
  }
}

TEST_CASE("the ready properties hold where they should") {
  const auto wrap = [](point<2> p) { return point{((p[0] % 5) + 5) % 5, ((p[1] % 4) + 4) % 4}; };
  CHECK(same_topology(ring(7), torus({7}), [](int i) { return point{i}; }));
  CHECK(engines_agree(number_line));
  CHECK(engines_agree(box({5, 4}), {.rule = rules::life_history}));
  CHECK(steps_compose(infinite<2>()));
  CHECK(influence_is_local(klein({9, 8})));
  CHECK(commutes_with(number_line, [](int i) { return -i; }));
  CHECK(covers(infinite<2>(), torus({5, 4}), wrap));
}

TEST_CASE("each ready property can fail") {
  const auto calls = std::make_shared<int>();
  const auto moody = [calls](int, bool, const neighbourhood<bool>&) { return ++*calls % 7 < 3; };
  CHECK_FALSE(same_topology(ring(7), box({7}), [](int i) { return point{i}; }));
  CHECK_FALSE(engines_agree(ring(9), {.rule = moody}));
  CHECK_FALSE(steps_compose(ring(9), {.rule = moody}));
  CHECK_FALSE(influence_is_local(boastful{2}));
  CHECK_FALSE(commutes_with(box({4, 4}, hexagonal), [](point<2> p) { return point{3 - p[0], p[1]}; }));
  CHECK_FALSE(covers(infinite<1>(), box({4}), [](point<1> p) { return point{p[0] & 3}; }));
}

TEST_CASE("a failure shows the smallest world as a picture, and its seed") {
  const verdict result = for_all([] { RC_ASSERT(!(*worlds_on(box({3, 2})))({2, 1})); }, {.seed = 77});
  CHECK(text_of(result).find("...\n..*") != std::string::npos);
  CHECK(text_of(result).find("seed 77") != std::string::npos);
  CHECK(text_of(for_all([] { RC_ASSERT((*rc::gen::arbitrary<point<2>>())[1] < 5); })).find("(0, 5)") !=
        std::string::npos);
  CHECK(text_of(for_all([] { RC_ASSERT(!(*rules_for(infinite<2>()))(false, 3)); })).find("B3/S\n") !=
        std::string::npos);
  CHECK(for_all([] { RC_ASSERT(ring(5).contains(*cells_on(ring(5)))); }));
}

TEST_CASE("a report says which side is which and how far it looked, and names no source file of the library") {
  const std::string mirrored =
      text_of(commutes_with(box({4, 4}, hexagonal), [](point<2> p) { return point{3 - p[0], p[1]}; }));
  CHECK(mirrored.find("moving and then evolving gives") < mirrored.find("but evolving and then moving gives"));
  CHECK(mirrored.find("but evolving and then moving gives") != std::string::npos);
  CHECK(mirrored.find(".cpp") == std::string::npos);
  const std::string lifted = text_of(covers(infinite<1>(), box({4}), [](point<1> p) { return point{p[0] & 3}; }));
  CHECK(lifted.find("200 cells nearest the origin") != std::string::npos);
  CHECK(text_of(check_laws(ring(9))) == "every law holds\nchecked the whole topology: 9 cells\n");
  CHECK(text_of(check_laws(number_line, {.sample = 50})).find("a sample: the 50 cells") != std::string::npos);
}

TEST_CASE("nothing passes by being left untested") {
  CHECK_FALSE(testing::for_all([] { return false; }));
  CHECK(testing::for_all([] { return true; }));
  CHECK_REFUSED("give .states",
                testing::engines_agree(torus({3, 3}), {.rule = [](int self, int /*live*/) { return self; }}));
}

TEST_CASE("a rule that counts empty neighbours is right at an edge, whatever it declares") {
  const auto cyclic = [](int self, neighbourhood<int> around) {
    return around.count((self + 1) % 4) > 0 ? (self + 1) % 4 : self;
  };
  CHECK(testing::engines_agree(box({4, 3}),
                               {.rule = declared(cyclic, {.states = 4, .counts_only = true}), .trials = 20}));
}

TEST_CASE("the properties hold for rules of many states, and for rules that draw") {
  const auto line = [](int cell) { return std::array{cell - 1, cell + 1}; };
  for (const any_space& where : {any_space(klein({7, 6})), any_space(infinite<2>(tiling("cairo"))),
                                 any_space(geodesic(2)), any_space(hyperbolic(7, 3))}) {
    for (const testing::trial_options& options :
         {testing::trial_options{.states = 5, .trials = 12},
          testing::trial_options{.states = 3, .trials = 12, .with_chance = true}}) {
      CHECK(testing::engines_agree(where, options));
      CHECK(testing::steps_compose(where, options));
      CHECK(testing::influence_is_local(where, options));
    }
  }
  const auto along = [](int cell) { return cell + 3; };
  CHECK(testing::commutes_with(line, along, {.states = 200, .trials = 10}));
  CHECK(testing::commutes_with(line, along, {.with_chance = true}).report.find("draws of its own") !=
        std::string::npos);
  CHECK(testing::engines_agree(torus({6, 6}),
                               {.rule = rules::alternating(rules::conway, rules::wireworld), .trials = 10}));

  const testing::verdict shrunk = testing::for_all([] {
    const any_rule rule = *testing::many_state_rules_for(torus({4, 4}), 3);
    return population(any_world(torus({4, 4}), {{0, 0}}) | evolve(rule)) > 0;
  });
  CHECK(shrunk.report.find("3 states; 1 to 0 beside 0..0 in state 1\n") != std::string::npos);
  CHECK(testing::for_all(
      [] { return (*testing::random_rules_for(torus({4, 4}))).name().starts_with("2 states, seed "); }));
}

namespace {

const auto spread_heat = [](double self, double sum) { return (0.3 * self) + (0.1 * sum); };

struct heap_of_grain {
  double weight = 0;
  bool operator==(const heap_of_grain&) const = default;
  friend std::ostream& operator<<(std::ostream& out, const heap_of_grain& heap) { return out << heap.weight << " kg"; }
};

}  // namespace

TEST_CASE("the properties take real numbers, to a tolerance") {
  const trial_options heat{.rule = spread_heat, .trials = 8, .values = {0.7, -1.3, 1e3}};
  const auto wrap = [](point<2> p) { return point{((p[0] % 5) + 5) % 5, ((p[1] % 4) + 4) % 4}; };
  const auto transpose = [](point<2> p) { return point{p[1], p[0]}; };
  for (const any_space& where : {any_space(klein({5, 4})), any_space(infinite<2>()), any_space(ring(7))}) {
    CHECK(engines_agree(where, heat));
    CHECK(steps_compose(where, heat));
    CHECK(influence_is_local(where, heat));
  }
  CHECK(covers(infinite<2>(), torus({5, 4}), wrap, heat));
  CHECK(commutes_with(box({4, 4}), transpose, heat));
  CHECK_FALSE(commutes_with(box({4, 4}), transpose, {.rule = spread_heat, .values = heat.values, .tolerance = 0}));
  CHECK_FALSE(influence_is_local(boastful{2}, heat));
  CHECK_FALSE(covers(infinite<2>(), box({5, 4}), wrap, heat));

  CHECK_REFUSED("give .values", engines_agree(ring(5), {.rule = spread_heat}));
  CHECK_REFUSED("another type", engines_agree(ring(5), {.rule = spread_heat, .values = {1, 2}}));
  CHECK_REFUSED("need a .rule", engines_agree(ring(5), {.values = heat.values}));
}

TEST_CASE("the engines agree on integers that outgrow their bytes") {
  const auto grow = [](int self, int live) { return (5 * self) + live; };
  CHECK(engines_agree(torus({5, 4}), {.rule = grow, .trials = 10, .values = rc::gen::inRange(1, 200)}));
  CHECK(engines_agree(infinite<1>(), {.rule = grow, .trials = 10, .values = {1, -7}}));
}

TEST_CASE("structs are compared by == or as the user says, and a failure shows them") {
  const auto from_first = [](heap_of_grain, const neighbourhood<heap_of_grain>& around) { return around[0]; };
  const auto reflect = [](int i) { return (7 - i) % 7; };
  trial_options options{.rule = from_first, .trials = 10, .values = {heap_of_grain{2.5}}};
  const std::string report = text_of(commutes_with(ring(7), reflect, options));
  CHECK(report.find("{0: 2.5 kg}") != std::string::npos);
  CHECK(report.find("gives 2.5 kg at 1, but evolving and then moving gives 0 kg") != std::string::npos);
  options.same = [](heap_of_grain one, heap_of_grain other) { return std::abs(one.weight - other.weight) < 3; };
  CHECK(commutes_with(ring(7), reflect, options));

  CHECK(text_of(for_all([] { return total(*worlds_on(ring(5), {0.25, 8.0})) == 0; })).find("{0: 0.25}") !=
        std::string::npos);
  CHECK(for_all([] { return total(*worlds_on(ring(5), rc::gen::inRange(-900, 0))) <= 0; }));
}
