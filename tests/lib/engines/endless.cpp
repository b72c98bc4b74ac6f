// The sparse engine on functions that have no end.
#include "support/drawing.hpp"

#include <map>

namespace {

using testing::for_all;

/// Links at a few offsets, of which some are missing here and there. A `far` cell has one too long for a block.
template <std::size_t N>
space<point<N>> draw_function() {
  std::vector<point<N>> steps(any_from<std::size_t>(1, 6));
  const coordinate reach = one_in(2) ? 1 : any_from(2, N == 1 ? 64 : 5);
  for (point<N>& step : steps) {
    for (std::size_t axis = 0; axis < N; ++axis) step[axis] = any_from(-reach, reach);
  }
  const soup is_cut(one_in(2) ? 0 : 0.2, 3);
  const coordinate far = one_in(4) ? any_from(3, 9) : 0;
  return space([=](point<N> p) {
    std::vector<point<N>> around;
    for (const point<N>& step : steps) {
      if (!is_cut(std::pair(p, step))) around.push_back(p + step);
      if (!is_cut(std::pair(p - step, step))) around.push_back(p - step);
    }
    if (far != 0 && (p[0] == far || p[0] == far + 1000)) {
      around.push_back(p);
      around.back()[0] = p[0] == far ? far + 1000 : far;
    }
    return around;
  });
}

any_rule draw_quiet_rule() {
  const soup coin(0.5, any_from<std::uint64_t>(0, 1'000'000));
  const auto by_count = [coin](bool alive, int live) { return (alive || live > 0) && coin(std::pair(alive, live)); };
  if (!one_in(3)) return by_count;
  const int states = any_from(3, 256);
  const auto by_state = [states](any_state self, const neighbourhood<any_state>& around) {
    return static_cast<any_state>(((self * 5) + around.count(1) + (2 * around.count(2))) % states);
  };
  return one_in(2) ? any_rule(by_state) : any_rule(declared(by_state, {.states = states}));
}

/// The second run finds the links that the first has left, and must find nothing else.
template <std::size_t N>
bool agrees_twice() {
  const space<point<N>> where = draw_function<N>();
  for (int run = 0; run < 2; ++run) {
    const any_rule rule = draw_quiet_rule();
    const any_world start = patch(where, N == 3 ? 1 : 2, soup(0.5, any_from(0U, 99U)));
    const int steps = any_from(1, N == 3 ? 3 : 5);
    const any_world later = start | evolve(rule, steps);
    RC_ASSERT(last_engine(later) == engine::sparse);
    if (later != (start | evolve(rule, steps, {.engine = engine::reference}))) return false;
  }
  return true;
}

std::vector<point<2>> plane_around(point<2> p) { return infinite<2>()(p); }

}  // namespace

TEST_CASE("functions of points agree with the reference") {
  CHECK(for_all(agrees_twice<1>, {.trials = 40}));
  CHECK(for_all(agrees_twice<2>, {.trials = 40}));
  CHECK(for_all(agrees_twice<3>, {.trials = 20}));
}

TEST_CASE("a cell's neighbours are asked for once, and only where activity reaches") {
  std::map<point<2>, int> asked;
  const space counted([&asked](point<2> p) {
    ++asked[p];
    return plane_around(p);
  });
  for (int run = 0; run < 2; ++run) {
    CHECK(live_cells(world(counted, glider()) | evolve(rules::conway, 400)) == glider({100, 100}));
  }
  CHECK(std::ranges::all_of(asked, [](const auto& entry) { return entry.second == 1; }));
  CHECK(std::ranges::all_of(asked, [](const auto& entry) { return std::abs(entry.first[0] - entry.first[1]) <= 5; }));
}

TEST_CASE("a long run on a plane with holes equals the same on a finite part of it") {
  const auto holed = restricted(infinite<2>(), [is_hole = soup(0.01, 5)](point<2> p) { return !is_hole(p); });
  const auto start = live_cells(world(restricted(holed, {{-20, -20}, {20, 20}}), soup(0.4)));
  CHECK(live_cells(world(holed, start) | evolve(rules::conway, 150)) ==
        live_cells(world(restricted(holed, {{-99, -99}, {99, 99}}), start) | evolve(rules::conway, 150)));
}

TEST_CASE("a one-way link between points is found wherever it points") {
  for (const coordinate from : {0, 1, 3}) {
    const auto skewed = [from](point<1> p) {
      std::vector<point<1>> around{p[0] - 1, p[0] + 1};
      if (p[0] == from) around.emplace_back(from - 2);
      return around;
    };
    CHECK_REFUSED("does not have", world(skewed, {point{0}}) | evolve(rules::life_like({1, 2}, {1, 2}), 9));
  }
}

TEST_CASE("a ship's trail is forgotten when memory is short") {
  const auto line = [](std::int64_t i) { return std::array{i - 1, i + 1}; };
  const auto rightward = [](bool, const neighbourhood<bool>& around) { return around[0]; };
  const scoped_budget small(1 << 20);
  CHECK(live_cells(world(line, {0}) | evolve(rightward, 60'000)) == std::vector<std::int64_t>{60'000});
  const space plane([grid = infinite<2>()](point<2> p) { return grid(p); });
  CHECK(live_cells(world(plane, glider()) | evolve(rules::conway, 60'000)) == glider({15'000, 15'000}));
}
