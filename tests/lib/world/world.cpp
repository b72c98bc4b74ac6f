#include "support/checks.hpp"

#include <range/v3/range/conversion.hpp>
#include <range/v3/view/iota.hpp>
#include <range/v3/view/transform.hpp>

#include <map>
#include <set>

namespace {

enum class colour : std::uint8_t { none, red, blue };

struct room {
  int number;
  friend bool operator==(const room&, const room&) = default;
};

std::array<int, 2> beside(int i) { return {i - 1, i + 1}; }

}  // namespace

template <>
struct std::hash<room> {
  std::size_t operator()(const room& r) const { return static_cast<std::size_t>(r.number); }
};

static_assert(topology<decltype(&beside)> && topology<space<point<3>>> && !topology<world<int>> &&
              !topology<int (*)(int)>);
static_assert(regular_cell<std::tuple<int, std::string, colour>> && regular_cell<room> &&
              !regular_cell<std::set<double*>*&>);
static_assert(!std::constructible_from<point<2>, int> && !std::constructible_from<point<2>, int, int, int>);

TEST_CASE("points add, order and unpack") {
  const auto [x, y] = point{3, 4} - point{1, 1} + point{0, 2};
  CHECK(x == 2);
  CHECK(y == 5);
  CHECK(point{1, 9} < point{2, 0});
  CHECK(any_point{1, 2} + point{3, 4} == any_point{4, 6});
  CHECK(any_cell(point{1, 2}) == any_cell(any_point{1, 2}));
  CHECK_REFUSED("should have 2 coordinates", any_point{1, 2} + any_point{1, 2, 3});
  CHECK_REFUSED("limit of 16", any_point::filled(17));
}

TEST_CASE("a world is its own predicate, and is empty beyond an edge") {
  const auto w = world(box({4, 3}), {{3, 0}, {0, 2}});
  CHECK(w({3, 0}));
  CHECK_FALSE(w({4, 0}));
  CHECK(contains(w, {1, 1}));
  CHECK_FALSE(contains(w, {4, 0}));
  CHECK(live_cells(w) == std::vector<point<2>>{{3, 0}, {0, 2}});
  CHECK(bounds(w) == region<point<2>>{{0, 0}, {3, 2}});
  CHECK_FALSE(bounds(world(box({4, 3}))));
  CHECK((live_cells(w) | ranges::views::transform([](point<2> p) { return p[0]; }) | ranges::to<std::vector>()) ==
        std::vector<coordinate>{3, 0});
  CHECK_REFUSED("(4, 0) is not in the topology", world(box({4, 3}), {{4, 0}}));
  CHECK_REFUSED("out of range", world(infinite<1>(), {coordinate_limit}));
}

TEST_CASE("with changes a copy, in every kind of store") {
  const std::vector<world<point<2>>> worlds{
      world(torus({70, 70}), glider()), world(infinite<2>(), glider()),
      world(infinite<2>(), glider({-1, -1})) | evolve(rules::conway, 4, {.engine = engine::tiles}),
      world(infinite<2>(), glider({-1, -1})) | evolve(rules::conway, 4, {.engine = engine::hashlife})};
  for (const auto& w : worlds) {
    const auto changed = w.with({{60, 60}, {61, 60}}, true).with({1, 0}, false);
    CHECK(population(changed) == 6);
    CHECK(changed({61, 60}));
    CHECK(w == worlds.front());
    const auto coloured = as<colour>(w).with({9, 9}, colour::blue);
    CHECK(coloured({9, 9}) == colour::blue);
    CHECK(coloured({1, 0}) == colour::red);
    CHECK(as<bool>(coloured) == w.with({9, 9}, true));
  }
}

TEST_CASE("states come as a function, a list or a map") {
  const auto by_map = world(box({3}), std::map<point<1>, colour>{{0, colour::red}, {2, colour::blue}});
  CHECK(by_map == world(box({3}), [](point<1> p) {
          return std::array{colour::red, colour::none, colour::blue}.at(static_cast<std::size_t>(p[0]));
        }));
  CHECK(population(world<point<1>>(box({3}), by_map)) == 2);
  CHECK_REFUSED("state 256", world<point<1>, any_state>(box({3}), [](point<1>) { return 256; }));
}

TEST_CASE("cells may be of any regular, hashable type") {
  const auto spread = [](bool alive, int n) { return alive || n > 0; };
  const auto corridor = [](room r) { return std::array{room{r.number - 1}, room{r.number + 1}}; };
  CHECK(population(world(corridor, {room{0}}) | evolve(spread, 3)) == 7);
  using key = std::tuple<std::string, std::array<int, 9>>;
  const auto swap = [](const key& k) { return std::array{key{std::get<0>(k) == "a" ? "b" : "a", std::get<1>(k)}}; };
  CHECK(population(world(swap, {key{"a", {}}}) | evolve(spread)) == 2);
  CHECK(population(world(typed<int>([](auto i) { return beside(i); }), {0}) | evolve(spread)) == 3);
}

TEST_CASE("finite drops the neighbours that are not cells") {
  const auto path = finite(ranges::views::iota(0, 3), beside);
  CHECK(path(0) == std::vector{1});
  CHECK(path.cells().size() == 3);
  const auto gappy = finite({0, 1, 3, 1}, beside);
  CHECK((gappy.cells() | ranges::to<std::vector>()) == std::vector{0, 1, 3});
  CHECK(gappy(3).empty());
  CHECK(finite({0, 1'000'000'000}, beside).contains(1'000'000'000));
  CHECK(population(world(finite(std::vector<int>{}, beside)) | evolve()) == 0);
}

TEST_CASE("types can be forgotten and recovered") {
  const any_world erased = world(torus({8, 6}), glider());
  CHECK(erased({1, 0}) == 1);
  CHECK(as<point<2>, bool>(erased | evolve(any_rule(rules::conway), 4)) == world(torus({8, 6}), glider({1, 1})));
  CHECK_REFUSED("points of 3 dimensions are wanted", as<point<3>, bool>(erased));
}

TEST_CASE("a soup is a fixed function of the cell") {
  // These hold the hash still: a change to it would change every user's soups.
  CHECK(population(world(torus({100, 100}), soup(0.5, 42))) == 4961);
  CHECK(std::ranges::count_if(std::array<std::string, 4>{"", "a", "é", "abc"}, soup(0.5, 7)) == 3);

  const soup state(0.25, 1);
  const auto w = world(box({130, 40, 3}), state);
  CHECK(w == world(box({130, 40, 3}), [state](point<3> p) { return state(p); }));
  CHECK(static_cast<double>(population(w)) == doctest::Approx(130 * 40 * 3 * 0.25).epsilon(0.05));
  CHECK(population(world(box({9, 9}), soup(1))) == 81);
  CHECK(population(world(box({9, 9}), soup(0))) == 0);
  CHECK_REFUSED("not 50", soup(50));
}

TEST_CASE("a patch reaches so many links from the origin") {
  CHECK(population(patch(infinite<2>(), 3, soup(1))) == 49);
  CHECK(population(patch(infinite<2>(hexagonal), 2, soup(1))) == 19);
  CHECK(population(patch(box({unbounded, 2}), 3, soup(1))) == 14);
  CHECK(population(patch(torus({unbounded, 20}), 3, soup(1))) == 49);
}

TEST_CASE("a question with no finite answer throws") {
  const auto half = world(infinite<2>(), [](point<2> p) { return p[0] < 0; });
  CHECK_REFUSED("no finite answer", population(half));
  CHECK_REFUSED("no finite answer", live_cells(half));
  CHECK_REFUSED("finite topology", all_cells(half));
}

TEST_CASE("the budget is checked before the allocation") {
  CHECK_THROWS_AS(world(torus({100'000, 100'000, 100'000}), soup(0.5)), limit_error);
  const scoped_budget small(1 << 20);
  CHECK_REFUSED("budget", world(torus({8000, 8000}), soup(0.5)));
}

TEST_CASE("a world says whether it has a population") {
  CHECK(has_population(world(torus({8, 8}), soup(0.5))));
  CHECK(has_population(world(beside, {1, 2})));
  CHECK_FALSE(has_population(world(beside, [](int i) { return i % 2 == 0; })));
}

TEST_CASE("the cells near some others come once each, nearest first") {
  CHECK(cells_near(beside, {0, 1, 0}, 2) == std::vector{0, 1, -1, 2, -2, 3});
  CHECK(cells_near(beside, {7}, 0) == std::vector{7});
  CHECK(cells_near(box({3, 3}), {{0, 0}}, 1).size() == 4);
  CHECK(cells_near(box({3, 3}), {{0, 0}}, 100).size() == 9);
  CHECK_THROWS_AS(cells_near(box({3, 3}), {{3, 0}}, 1), error);
  CHECK_REFUSED("negative", cells_near(beside, {0}, -1));
}

TEST_CASE("looking around") {
  const auto counts = [](const auto& w) {
    return all_cells(w) | ranges::views::transform([&w](auto cell) { return live_neighbours(w, cell); }) |
           ranges::to<std::vector>();
  };
  const auto square = world(box({3, 3}), picture({"*  ", " * ", " **"}));
  CHECK(counts(square) == std::vector{1, 2, 1, 3, 3, 3, 2, 2, 2});
  CHECK(counts(parse_display("* ** ")) == std::vector{0, 2, 1, 1, 1});
  CHECK(neighbours(square, {0, 0}) == std::vector<point<2>>{{1, 0}, {0, 1}, {1, 1}});
  CHECK(states_of(square, {{0, 0}, {9, 9}, {1, 2}}) == std::vector{true, false, true});
  CHECK(rows(square).size() == 3);
  CHECK(rows(square)[2] == std::vector{false, true, true});

  const auto apart = picture({"**..*", ".....", "..*.."});
  CHECK(connected_groups(world(box({5, 4}), apart)).size() == 3);
  CHECK(connected_groups(world(torus({5, 4}), apart))[0] == std::vector<point<2>>{{0, 0}, {1, 0}, {4, 0}});
}

TEST_CASE("a picture may have a glyph for each state") {
  const auto cars = world(torus({4, 4}), picture({".>", "v."}, ".>v"));
  static_assert(std::same_as<decltype(cars), const world<point<2>, any_state>>);
  CHECK(cars == world(torus({4, 4}), std::map<point<2>, any_state>{{{1, 0}, 1}, {{0, 1}, 2}}));
  CHECK(cars == world(torus({4, 4}), picture(std::vector<std::string>{"·→", "v·"}, std::string("·→v"))));
  CHECK(cars.with(picture({"v."}, ".>v", {0, 0})) == cars.with({0, 0}, 2));
  CHECK(as<colour>(cars).with(picture({"b"}, ".rb", {3, 2}))({3, 2}) == colour::blue);
  CHECK(population(any_world(cars).with(picture({"v"}, ".>v", {3, 3}))) == 3);
  CHECK(picture({"*"}, {0, 0}) == picture({"*"}, {}));

  CHECK_REFUSED("column 2 of row 1 of a picture is \"x\"", picture({"→x"}, ".→"));
  CHECK_REFUSED("\"→\" is repeated", picture({"."}, ".→→"));
  CHECK_REFUSED("lengths are 2, 1", picture({"..", "→"}, ".→"));
  CHECK_REFUSED("not a printable", picture({"."}, ".\xff"));
  CHECK_REFUSED("at least one glyph", picture({"."}, ""));
}

TEST_CASE("a mixed soup has a share for each state") {
  const auto field = torus({300, 200});
  const mixed_soup mixture({0.3, 0, 0.1}, 7);
  const auto mixed = world(field, mixture);
  static_assert(std::same_as<decltype(mixed), const world<point<2>, any_state>>);
  CHECK(population(mixed, 1) == population(world(field, soup(0.3, 7))));
  CHECK(population(mixed, 2) == 0);
  CHECK(std::abs(population(mixed, 3) - 6000) < 400);
  CHECK(mixed == world(field, [&](point<2> p) { return mixture(p); }));
  CHECK(mixture(any_cell(point{3, 4})) == mixed({3, 4}));
  CHECK(world(field, mixed_soup({0.4}, 2)) == as<any_state>(world(field, soup(0.4, 2))));
  CHECK(as<bool>(patch(infinite<2>(), 9, mixed_soup({0.25, 0.25}))) == patch(infinite<2>(), 9, soup(0.5)));
  CHECK(population(world(field, mixed_soup(std::vector(255, 1.0 / 255)))) == 60'000);

  CHECK_REFUSED("state 2 must be from 0 to 1, not -0.1", mixed_soup({0.3, -0.1}));
  CHECK_REFUSED("at most 1, not 1.1", mixed_soup({0.6, 0.5}));
  CHECK_REFUSED("at most 255 shares", mixed_soup(std::vector(256, 0.0)));
}

static_assert(std::copyable<world<int, std::array<int, 2>>> && !topology<world<int, std::array<int, 2>>>);
