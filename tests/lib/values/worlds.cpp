#include "support/checks.hpp"

#include <map>

namespace {

/// It has padding, is too large to be held in place, and is not all zeros when it is empty.
struct plant {
  bool is_alive = false;
  double height = 1;
  double width = 0;

  bool operator==(const plant&) const = default;
};

using garden = world<point<2>, plant>;
using bytes = world<point<2>, any_state>;

plant grown(any_state state) { return state == 0 ? plant{} : plant{true, 0.5 * state, -1}; }

garden planted(const bytes& w) { return w | mapped(grown); }

bytes soup_on(const space<point<2>>& where) { return patch(where, 3, mixed_soup({0.3, 0.3}, 4)); }

}  // namespace

TEST_CASE("a struct goes through every move as a byte does") {
  const auto resting = [](plant self, const neighbourhood<plant>&) { return self; };
  const auto with_holes = restricted(box({9, 9}), [](point<2> p) { return p != point{1, 2}; });
  for (const space<point<2>>& where : {torus({13, 13}), klein({8, 8}), infinite<2>(hexagonal), with_holes}) {
    const bytes start = soup_on(where);
    for (const garden& w : {planted(start), planted(start) | evolve(resting)}) {
      const auto is_like_bytes = [&](const auto& move) { return (w | move) == planted(start | move); };
      CHECK(is_like_bytes(cropped({{0, 0}, {2, 1}})));
      CHECK(is_like_bytes(cropped({{2, 2}, {2, 2}}) | onto(infinite<2>())));
      CHECK(is_like_bytes(carried([](point<2> p) { return point<2>{p[0] & 1, 0}; })));
      if (where.lattice()) CHECK(is_like_bytes(moved({5, 7}) | turned(2)));
      CHECK(live_cells(w) == live_cells(start));
      CHECK(bounds(w) == bounds(start));
      CHECK(connected_groups(w).size() == connected_groups(start).size());
      CHECK(population(w, grown(2)) == population(start, 2));
      CHECK(w.with({1, 1}, grown(9)).with({0, 0}, {}) == planted(start.with({1, 1}, 9).with({0, 0}, 0)));
      CHECK(w != w.with({0, 0}, {true, 7, 7}));
    }
  }
  CHECK_REFUSED("not in the topology", planted(soup_on(box({5, 5}))) | moved({4, 4}));
  CHECK((planted(soup_on(infinite<2>())) | onto(infinite<3>()))({1, 1, 0}) == grown(soup_on(infinite<2>())({1, 1})));
}

TEST_CASE("an endless world of structs is moved and combined lazily") {
  const bytes start(infinite<2>(), mixed_soup({0.3, 0.3}));
  const auto moves = moved({3, 1}) | turned(1) | mirrored(0);
  const auto small = onto(torus({7, 5}));
  CHECK((planted(start) | moves | small) == planted(start | moves | small));
  CHECK((overlay(planted(start), planted(start) | moves) | small) == planted(overlay(start, start | moves) | small));
}

TEST_CASE("a total takes in the empty cells, where there is an end to them") {
  const garden bed = garden(box({4, 5})).with({1, 1}, grown(8));
  CHECK(total(bed, &plant::height) == 19 + 4);
  CHECK(total(bed, [](const plant& one) { return one.is_alive; }) == 1);
  CHECK(total(garden(box({1'000'000, 1'000'000})).with({1, 1}, grown(8)), &plant::height) == 1e12 + 3);
  CHECK(total(bed | onto(infinite<2>()), &plant::width) == -1);
  CHECK_REFUSED("no end", total(bed | onto(infinite<2>()), &plant::height));
  CHECK(total(world(torus({300, 300}), [](point<2>) { return any_state{200}; })) == 18'000'000);
  CHECK(total(world(torus({5000, 1}), [](point<2>) { return 16777216.0F; }).with({0, 0}, 1)) ==
        (4999 * 16777216.0) + 1);
}

TEST_CASE("arrays of any state go in and out") {
  const auto irregular = graph({{5, 1}, {1, 2}, {1, 3}, {3, 5}, {4, 1}});
  const std::vector<float> given{1.5F, 0, -2, 8, 3};
  const auto w = from_states(irregular, given);
  std::vector<float> taken(given.size());
  copy_states(w, taken);
  CHECK(taken == given);
  CHECK(w(5) == 1.5F);
  CHECK(states_of(w, all_cells(w)) == given);
  CHECK_REFUSED("has 5 values", from_states(torus({4}), given));

  const std::vector<int> block{1, -2, 300, 0, 5, 6};
  const auto plane = from_states(infinite<2>(), block, {{-1, 4}, {1, 5}});
  std::vector<int> window(4);
  copy_states(plane, window, {{0, 4}, {1, 5}});
  CHECK(window == std::vector{-2, 300, 5, 6});
  CHECK(population(plane) == 5);
  CHECK(*rows(from_states(torus({3, 2}), block)).begin() == std::vector{1, -2, 300});
}

TEST_CASE("Life with ages is Life") {
  const auto ageing = [](plant self, const neighbourhood<plant>& around) {
    const int live = around.sum(&plant::is_alive);
    return live == 3 || (live == 2 && self.is_alive) ? plant{true, self.height + 1, around.sum(&plant::width)}
                                                     : plant{};
  };
  for (const space<point<2>>& where : {klein({40, 9}), infinite<2>()}) {
    const auto start = patch(where, 6, soup(0.4, 1));
    const garden later = planted(start) | evolve(ageing, 30);
    CHECK(as<bool>(later) == (start | evolve(rules::conway, 30)));
  }
}

TEST_CASE("a struct that is not zero when it is empty adds up rightly") {
  struct level {
    int height = 1;

    level operator+(level other) const { return {height + other.height}; }
    level operator*(int times) const { return {height * times}; }
    bool operator==(const level&) const = default;
  };
  const auto summing = evolve([](level, const neighbourhood<level>& around) { return around.sum(); });
  const auto flat = [](const stencil& shape) { return world<point<2>, level>(box({20, 3}, shape)); };
  CHECK(total(flat(moore)).height == 60);
  CHECK((flat(moore) | summing)({5, 1}).height == 8);
  CHECK((flat(moore) | summing)({0, 0}).height == 3);
  CHECK((flat(weighted(moore, [](point<2>) { return 2; })) | summing)({5, 1}).height == 16);
  CHECK_REFUSED("not whole", flat(weighted(moore, [](point<2>) { return 0.5; })) | summing);
}
