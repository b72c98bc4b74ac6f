#include "support/checks.hpp"

#include <map>

namespace {

using integers = world<any_cell, int>;

constexpr auto toppling = [](int grains, const neighbourhood<int>& around) {
  return (grains % 4) + around.sum([](int other) { return other / 4; });
};

constexpr auto adding = [](int self, const neighbourhood<int>& around) { return self + around.sum(); };

integers heap_on(const any_space& where, int grains) { return integers(where).with(*where.origin(), grains); }

}  // namespace

TEST_CASE("a sandpile does not depend on the order of its grains") {
  const any_cell one = point<2>{0, 0};
  const any_cell other = point<2>{3, 1};
  const auto settled = [](const integers& w, const any_cell& cell, int grains) {
    return w.with(cell, w(cell) + grains) | until_still(toppling);
  };
  const integers bare(infinite<2>(von_neumann));
  const integers together = bare.with(one, 700).with(other, 90) | until_still(toppling);
  CHECK(total(together) == 790);
  CHECK(settled(settled(bare, one, 700), other, 90) == together);
  CHECK(settled(settled(settled(bare, one, 200), other, 90), one, 500) == together);
}

TEST_CASE("integers leave a byte and come back, on every engine and in any space") {
  const auto swinging = [](int self, const neighbourhood<int>& around, moment now) {
    return now.phase(8) < 6 ? (3 * self) - around.sum() : (self % 5 * self) % 5;
  };
  for (const any_space& where :
       std::vector<any_space>{torus({20, 3}), geodesic(2), infinite<1>(),
                              torus({9, 9}, weighted(moore, [](point<2> p) { return 2 + p[0]; }))}) {
    for (const any_rule& rule : {any_rule(adding), any_rule(swinging), rules::asynchronous(adding, 0.7, 2)}) {
      const integers start = heap_on(where, 2);
      integers expected = start;
      for (int step = 0; step < 7; ++step) expected = expected | evolve(rule, 1, {.engine = engine::reference});
      for (const engine which : {engine::automatic, engine::loop, engine::sparse, engine::light_cone})
        CHECK((start | evolve(rule, 7, {.engine = which})) == expected);
    }
  }
  const integers row = heap_on(infinite<1>(), 1) | evolve(adding, 12);
  CHECK(row(point<1>{0}) == 73789);  // A central trinomial coefficient.
  CHECK(total(row) == 531441);
}

TEST_CASE("integers keep the fast engines while they fit a byte") {
  const auto life = [](int self, const neighbourhood<int>& around) {
    return int{around.sum() == 3 || (self == 1 && around.sum() == 2)};
  };
  const auto start = world(infinite<2>(), glider());
  const auto far = as<int>(start) | evolve(life, 1'000'000'000);
  CHECK(as<bool>(far) == (start | evolve(rules::conway, 1'000'000'000)));

  const integers wide = heap_on(torus({32, 32}, von_neumann), 300);
  CHECK_REFUSED("fit a byte", wide | evolve(toppling, 1, {.engine = engine::dense}));
  const integers fallen = wide | evolve(toppling, 3);
  CHECK((fallen | evolve(toppling, 2, {.engine = engine::dense})) == (wide | evolve(toppling, 5)));
}

TEST_CASE("how integers are held changes no answer") {
  const integers narrow = heap_on(infinite<2>(), 7);
  const integers wide = heap_on(infinite<2>(), -7) | mapped([](int state) { return -state; });
  CHECK(narrow == wide);
  CHECK(std::hash<integers>{}(narrow) == std::hash<integers>{}(wide));
  CHECK(histogram(wide)[7] == 1);
  CHECK(population(narrow, -7) == 0);
  CHECK(any_world(wide) == any_world(narrow));
  CHECK((as<bool>(heap_on(infinite<2>(), 256)) == as<bool>(narrow)));
  CHECK_REFUSED("-7 is out of range", any_world(heap_on(infinite<2>(), -7)));
  CHECK_REFUSED("300 is out of range", heap_on(torus({4, 4}), 300) | evolve(any_rule(rules::wireworld)));

  const auto ramp = world(infinite<1>(), [](point<1> p) { return static_cast<int>(p[0]); });
  CHECK((ramp | evolve(adding, 2))({100}) == 900);
  CHECK((as<int>(world(infinite<1>(), soup(1))) | evolve(adding, 9))({0}) == 19683);
  CHECK((heap_on(infinite<1>(), 1) | evolve([](int self, int) { return self - 1; }, 3))(point<1>{9}) == -3);
}

TEST_CASE("spins of -1 need no more than a signed byte, or an enum") {
  enum class spin : std::int8_t { down = -1, none = 0, up = 1 };
  const auto flipping = [](spin self, const neighbourhood<spin>& around) {
    return around.count(spin::down) > 0 ? spin::up : static_cast<spin>(-static_cast<int>(self));
  };
  const auto start = world(torus({5}), std::map<point<1>, spin>{{{2}, spin::up}});
  CHECK(states_of(start | evolve(flipping, 3), all_cells(start)) ==
        std::vector{spin::none, spin::down, spin::down, spin::down, spin::none});
}

TEST_CASE("a value that does not fit its type is an error") {
  for (const any_space& where : std::vector<any_space>{torus({80, 3}), geodesic(1), torus({40, 9}, moore(2))}) {
    const integers full(where, [](const any_cell&) { return 1 << 29; });
    CHECK_REFUSED("does not fit", full | evolve(adding));
    CHECK_REFUSED("does not fit", as<short>(full));
    const auto doubling = [](short self, int) { return 2 * self; };
    CHECK_REFUSED("32768 does not fit", as<short>(heap_on(where, 1)) | evolve(doubling, 15));
  }
  CHECK_REFUSED("does not fit", as<std::int8_t>(world(infinite<1>(), [](point<1>) { return any_state{200}; }))({0}));
  CHECK_REFUSED("does not fit", world<point<1>, unsigned>(torus({3})).with({0}, -1));
  CHECK_REFUSED("does not fit", as<int>(world(torus({3}), [](point<1>) { return 3e9; })));
  CHECK_REFUSED("does not fit", total(world(torus({3}), [](point<1>) { return std::int64_t{1} << 62; })));
  CHECK_REFUSED("not whole",
                heap_on(torus({5, 5}, weighted(moore, [](point<2>) { return 0.5; })), 999) | evolve(adding));
}

TEST_CASE("a rule is never shown a sum without its weights") {
  const auto sloping = [](int self, const neighbourhood<int>& around) {
    REQUIRE(around.sum() == 0);
    return self;
  };
  const integers level(torus({40, 3}, weighted(von_neumann, [](point<2> to) { return to[0] + to[1]; })),
                       [](const any_cell&) { return 1000; });
  CHECK((level | evolve(sloping)) == level);
}

TEST_CASE("a world keeps its population when it leaves a byte") {
  const auto line = [](int i) { return std::array{i - 1, i + 1}; };
  const auto pascal = [](int, const neighbourhood<int>& around) noexcept { return around[0] + around[1]; };
  CHECK(total(as<int>(world(line, {0})) | evolve(pascal, 20)) == 1 << 20);
}

TEST_CASE("a rule may be noexcept") {
  const auto copying = [](int, const neighbourhood<int>& around) noexcept { return around[0]; };
  const integers start = heap_on(torus({9}, weighted(moore, [](point<1>) { return 2; })), 1);
  CHECK((start | evolve(copying, 3))(point<1>{3}) == 1);
}

TEST_CASE("nothing is called on an empty cell where there is none") {
  const auto sharing = [](int self, const neighbourhood<int>& around) {
    REQUIRE(self != 0);
    return around.sum() / 8;
  };
  const integers full(torus({4, 4}), [](const any_cell&) { return 1000; });
  const integers listed = full | evolve(sharing, 1, {.engine = engine::reference});
  CHECK((listed | evolve(sharing)) == full);
  CHECK((listed | mapped([](int state) { return 1'000'000 / state; })) == full);
}
