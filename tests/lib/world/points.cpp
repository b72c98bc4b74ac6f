// What a lattice offers is also there on any other topology of points.
#include "support/checks.hpp"

namespace {

std::vector<point<2>> moore_around(point<2> p) {
  std::vector<point<2>> around;
  for (coordinate k = 0; k < 9; ++k) {
    if (k != 4) around.push_back(p + point{(k % 3) - 1, (k / 3) - 1});
  }
  return around;
}

/// The same links, with nothing else that the original knows.
space<point<2>> as_function(const space<point<2>>& original) {
  return finite(original.cells(), [original](point<2> p) { return original(p); });
}

bool from_north_west(bool /*alive*/, const neighbourhood<bool>& around) { return around.at({-1, -1}); }

}  // namespace

TEST_CASE("display and rows") {
  CHECK(display(world(moore_around, glider({5, -9})), {.dead = "."}) == ".*.\n..*\n***");
  CHECK(display(world(moore_around, glider()), {{1, 1}, {3, 2}}, {.dead = "."}) == ".*.\n**.");
  const auto boxed = world(restricted(infinite<2>(), {{0, 0}, {3, 2}}), glider());
  CHECK(display(boxed) == display(world(box({4, 3}), glider())));
  CHECK(display(world(with_links(torus({4, 3}), {{{0, 0}, {2, 1}}}), glider())) == display(boxed));
  std::vector<std::ptrdiff_t> counts;
  for (const auto& row : rows(boxed)) counts.push_back(std::ranges::count(row, true));
  CHECK(counts == std::vector<std::ptrdiff_t>{1, 1, 3});
  CHECK_REFUSED("topology of points", display(any_world(geodesic(1))));
}

TEST_CASE("a patch on a bare function is around zero") {
  CHECK(live_cells(patch(moore_around, 5, soup(0.5))) == live_cells(patch(infinite<2>(), 5, soup(0.5))));
}

TEST_CASE("a rule can look in a direction") {
  const auto moves_as_on = [](const space<point<2>>& where, const space<point<2>>& grid) {
    const auto start = live_cells(world(box({30, 7}), soup(0.5)));
    const auto wanted = live_cells(world(grid, start) | evolve(from_north_west, 3));
    return live_cells(world(where, start) | evolve(from_north_west, 3)) == wanted &&
           live_cells(world(where, start) | evolve(from_north_west, 3, {.engine = engine::reference})) == wanted;
  };
  CHECK(moves_as_on(space(moore_around), infinite<2>()));
  CHECK(moves_as_on(restricted(infinite<2>(), {{0, 0}, {29, 6}}), box({30, 7})));
  CHECK(moves_as_on(with_links(klein({30, 7}), {{{0, 0}, {20, 3}}}), klein({30, 7})));
  CHECK(moves_as_on(quotient(infinite<2>(), [](point<2> p) { return point{p[0], ((p[1] % 7) + 7) % 7}; }),
                    torus({unbounded, 7})));
  CHECK(moves_as_on(as_function(torus({30, 7})), torus({30, 7})));
  CHECK(moves_as_on(as_function(cylinder({30, 7})), cylinder({30, 7})));
  CHECK_REFUSED("give the topology a resolve()", world(as_function(moebius({30, 7}))) | evolve(from_north_west));
  CHECK_REFUSED("topology of points", world(geodesic(1)) | evolve(from_north_west));
}

TEST_CASE("a ship has its shift, unless the links ahead of it differ") {
  CHECK(find_cycle(world(moore_around, glider()), rules::conway, 5000) == cycle{0, 4, {1, 1}});
  CHECK(find_cycle(world(moore_around, {{0, 0}, {1, 0}, {2, 0}}), rules::conway) == cycle{0, 2, {0, 0}});
  for (const coordinate wall : {20, 50, 51, 333, 1200}) {
    CAPTURE(wall);
    const auto walled = restricted(infinite<2>(), [wall](point<2> p) { return p[0] != wall; });
    const auto wanted =
        find_cycle(world(grid({axis::open(wall + 9).from(-9), axis::unbounded()}), glider()), rules::conway);
    CHECK(wanted.value().shift == any_point{0, 0});
    CHECK(find_cycle(world(walled, glider()), rules::conway, 5000) == wanted);
  }
}

TEST_CASE("a ship that only brushes past a gap keeps its cycle") {
  int brushed = 0;
  for (coordinate x = 27; x < 36; ++x) {
    const auto holed = world(restricted(infinite<2>(), [x](point<2> p) { return p != point{x, 30}; }), glider());
    bool is_unharmed = true;
    auto free = world(infinite<2>(), glider());
    for (auto w = holed; w.generation() < 160; w = w | evolve(rules::conway), free = free | evolve(rules::conway))
      is_unharmed = is_unharmed && display(w) == display(free);
    brushed += is_unharmed ? 1 : 0;
    CHECK((find_cycle(holed, rules::conway, 1000) == cycle{0, 4, {1, 1}}) == is_unharmed);
  }
  CHECK((brushed > 0 && brushed < 9));
}

TEST_CASE("a finite topology gives its numbers and links as arrays") {
  const auto holed = restricted(as_function(torus({9, 5})), [](point<2> p) { return p[0] != p[1]; });
  for (const any_space& where : {any_space(holed), any_space(klein({5, 4})), any_space(graph({{7, 3}, {3, -900}}))}) {
    const flat_links links = where.links();
    REQUIRE(links.starts.size() == where.cells().size() + 1);
    std::size_t number = 0;
    for (const any_cell& cell : where.cells()) {
      CHECK(where.number_of(cell) == number);
      const auto number_of = [&where](const any_cell& other) { return where.number_of(other); };
      CHECK(std::ranges::equal(links[number++], where(cell), {}, {}, number_of));
    }
    const any_world w(where, soup(0.5));
    CHECK(std::ranges::equal(states_of(w, all_cells(w)), where.cells(), {}, {}, w));
  }
  CHECK_REFUSED("finite", infinite<2>().links());
  CHECK_REFUSED("not in the topology", holed.number_of({2, 2}));
}

TEST_CASE("the cells of a topology may be of several types") {
  const std::vector<any_cell> ring{any_cell(7), any_cell(std::string("a name too long to be held in place")),
                                   any_cell(point{1, 2}), any_cell(point{3}), any_cell(8)};
  const auto beside = [ring](const any_cell& cell) {
    const auto place = static_cast<std::size_t>(std::ranges::find(ring, cell) - ring.begin());
    return std::array{ring[(place + 1) % 5], ring[(place + 4) % 5]};
  };
  CHECK(ring[0].holds<int>());
  CHECK_FALSE(ring[1].holds<int>());
  for (const any_space& where : {any_space(beside), finite(ring, beside)}) {
    const auto later = world(where, {ring[0]}) | evolve(rules::life_like({1}, {0}));
    CHECK(std::ranges::is_permutation(live_cells(later), std::array{ring[0], ring[1], ring[4]}));
  }
}
