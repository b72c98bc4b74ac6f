#include "support/checks.hpp"

#include <topolife/testing.hpp>

#include <range/v3/view/iota.hpp>

#include <cmath>
#include <sstream>

using namespace topolife::testing;

namespace {

space<int> ring(int size) {
  return finite(ranges::views::iota(0, size),
                [size](int i) { return std::array{(i + size - 1) % size, (i + 1) % size}; });
}

space<int> mesh_in(const std::string& text, across shared = across::edges) {
  std::istringstream in(text);
  return read_mesh(in, shared);
}

double distance(const vertex& a, const vertex& b) { return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z); }

std::ptrdiff_t shared_corners(const polygon& one, const polygon& other) {
  return std::ranges::count_if(one, [&](const vertex& a) {
    return std::ranges::any_of(other, [&](const vertex& b) { return distance(a, b) < 1e-9; });
  });
}

}  // namespace

TEST_CASE("graphs") {
  CHECK(graph({{0, 1}, {1, 0}, {1, 2}, {0, 1}})(1) == std::vector{0, 2});
  const auto directed = graph({{0, 1}, {1, 2}, {2, 0}, {0, 3}}, edges_are::directed);
  CHECK(directed(1) == std::vector{2});
  CHECK(directed.readers(1) == std::vector{0});
  CHECK(engines_agree(directed));
  std::vector<std::pair<int, int>> star;
  for (int leaf = 1; leaf < 300; ++leaf) star.emplace_back(0, leaf);
  CHECK(engines_agree(graph(star), {.trials = 10}));
}

TEST_CASE("meshes") {
  const std::string fan =
      "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv -1 1 0\nv 0 0 0\nf 1/1 2/2 3/3\nf 1//1 3//1 \\\n 4//1\nf -1 -3 -2\n";
  CHECK(mesh_in(fan)(0) == std::vector{1});
  CHECK(mesh_in(fan)(2) == std::vector{1});
  CHECK(mesh_in(fan, across::corners)(0) == std::vector{1, 2});
  CHECK(mesh_in(fan).outline(0) == polygon{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}});
  CHECK(engines_agree(mesh_in(fan)));
  CHECK(check_laws(mesh_in(fan)));
  CHECK_REFUSED("line 2: there is no vertex 2", mesh_in("v 0 0 0\nf 1 2 3\n"));
  CHECK_REFUSED("line 1: \"0,5\" is not a number", mesh_in("v 0,5 0 0\n"));
  CHECK_REFUSED("corner 3", mesh({{}, {}, {}}, {{0, 1, 3}}));
}

TEST_CASE("vertices that differ only by rounding are one, and a gap that is meant stays") {
  const auto tube = [](const std::string& last_x) {
    return mesh_in("v 1 0 0\nv 1 0 1\nv 0 1 0\nv 0 1 1\nv -1 0 0\nv -1 0 1\nv " + last_x + " -2e-16 0\nv " + last_x +
                   " 0 1\nf 1 3 4 2\nf 3 5 6 4\nf 5 7 8 6\n");
  };
  CHECK(tube("1")(0) == std::vector{1, 2});
  CHECK(tube("0.999999")(0) == std::vector{1, 2});
  CHECK(tube("0.999")(0) == std::vector{1});
}

TEST_CASE("OFF keeps a polygon whole, and VTK is refused by name") {
  std::string text = "# a dodecagon\nOFF\n13 2 0\n";
  for (int corner = 0; corner < 13; ++corner)
    text += std::to_string(corner) + " " + std::to_string(corner * corner) + " 0\n";
  CHECK(mesh_in(text + "12 0 1 2 3 4 5 6 7 8 9 10 11\n3 11 12 0 255 0 0\n").outline(0).size() == 12);
  CHECK(mesh_in("COFF 4 2 5\n0 0 0 1 1 1 1\n1 0 0 1 1 1 1\n0 1 0 1 1 1 1\n1 1 0 1 1 1 1\n3 0 1 2\n3 1 2 3\n")(0) ==
        std::vector{1});
  CHECK_REFUSED("cut short", mesh_in(text));
  CHECK_REFUSED("line 17: there is no vertex 13", mesh_in(text + "3 0 1 13\n"));
  CHECK_REFUSED("VTK", mesh_in("# vtk DataFile Version 3.0\n"));
}

TEST_CASE("a geodesic sphere has twelve pentagons") {
  for (const int n : {1, 2, 7}) {
    const auto full = world(geodesic(n), soup(1));
    CHECK(population(full | evolve(rules::life_like({}, {5, 6}))) == (10 * n * n) + 2);
    CHECK(population(full | evolve(rules::life_like({}, {5}))) == 12);
  }
}

TEST_CASE("Penrose tiles are two kinds of rhomb, in the golden ratio") {
  const space<int> patch = penrose(7);
  double thick = 0;
  for (const int cell : patch.cells()) {
    const polygon p = patch.outline(cell);
    CHECK(distance(p[0], p[1]) == doctest::Approx(distance(p[2], p[3])));
    thick += distance(p[0], p[2]) > distance(p[0], p[1]) ? 1 : 0;
  }
  CHECK(thick / (static_cast<double>(patch.cells().size()) - thick) == doctest::Approx(1.618).epsilon(0.03));
}

TEST_CASE("tilings keep the laws, agree on every engine, and have outlines that meet their neighbours'") {
  const std::vector<std::pair<any_space, int>> tilings{{geodesic(5), 2},
                                                       {penrose(4), 2},
                                                       {penrose(4, across::corners), 1},
                                                       {hyperbolic(7, 3), 2},
                                                       {hyperbolic(3, 7), 2},
                                                       {hyperbolic(5, 4), 2},
                                                       {hyperbolic(4, 6), 2},
                                                       {box({5, 5}, von_neumann), 2},
                                                       {box({5, 5}, hexagonal), 2},
                                                       {box({5, 5}, hexagonal_rows), 2},
                                                       {box({6, 5}, triangular), 1},
                                                       {box({6, 5}, triangular_edges), 2}};
  for (const auto& [where, corners] : tilings) {
    INFO(where.name());
    CHECK(check_laws(where, {.require = {law::no_self_links, law::no_repeats, law::connected}, .sample = 500}));
    CHECK(engines_agree(where, {.trials = 8, .most_steps = 2}));
    for (const any_cell& cell : live_cells(patch(where, 3, soup(1)))) {
      for (const any_cell& other : where(cell))
        CHECK(shared_corners(where.outline(cell), where.outline(other)) >= corners);
    }
  }
  CHECK(engines_agree(geodesic(40), {.trials = 3}));
}

TEST_CASE("the hyperbolic plane is exact a thousand steps out") {
  CHECK(population(patch(hyperbolic(7, 3), 4, soup(1))) == 232);
  CHECK(population(patch(hyperbolic(5, 4), 5, soup(1))) == 441);
  const auto plane = hyperbolic(7, 3);
  std::string cell = "h";
  for (int step = 0; step < 1000; ++step) cell = std::ranges::max(plane(cell), {}, &std::string::size);
  CHECK(cell.size() > 1000);
  CHECK(check_laws_from(plane, cell, {.require = {law::even_degree, law::no_repeats}, .sample = 30}));
  CHECK(population(world(plane, {cell}) | evolve([](bool alive, int n) { return alive || n > 0; }, 3)) == 85);
  CHECK_FALSE(plane.contains("h00"));
  CHECK_REFUSED("flat plane", hyperbolic(6, 3));
}

TEST_CASE("a ring times a ring is a torus") {
  const auto as_point = [](std::pair<int, int> cell) { return point{cell.first, cell.second}; };
  CHECK(same_topology(product(ring(5), ring(4)), torus({5, 4}, von_neumann), as_point));
  CHECK(same_topology(strong_product(ring(5), ring(2)), torus({5, 2}), as_point));
  const auto line = [](int i) { return std::array{i - 1, i + 1}; };
  CHECK(same_topology(strong_product(line, ring(4)), torus({unbounded, 4}), as_point));
}

TEST_CASE("the plane modulo a period is a torus") {
  const auto folded = quotient(infinite<2>(), [](point<2> p) { return point{p[0] & 7, p[1] & 3}; });
  CHECK(same_topology(finite(torus({8, 4}).cells(), folded), torus({8, 4})));
  CHECK((world(folded, glider()) | evolve(rules::conway, 9)) ==
        (world(torus({8, 4}), glider()) | evolve(rules::conway, 9)));
}

TEST_CASE("a Moebius world is half of its double cover") {
  const auto halve = [](point<2> p) { return p[0] < 7 ? p : point{p[0] - 7, 4 - p[1]}; };
  CHECK(same_topology(quotient(cylinder({14, 5}), halve), moebius({7, 5})));
  CHECK(covers(cylinder({14, 5}), moebius({7, 5}), halve));
}

TEST_CASE("restrictions, wider neighbourhoods and wormholes") {
  CHECK(same_topology(restricted(infinite<2>(), {{0, 0}, {4, 2}}), box({5, 3})));
  CHECK(same_topology(within(infinite<2>(von_neumann), 2), infinite<2>(von_neumann(2))));
  const auto holes = restricted(torus({9, 9}), [](point<2> p) { return p[0] % 3 != 1 || p[1] % 3 != 1; });
  CHECK(holes.cells().size() == 72);
  const auto shortcut = with_links(infinite<2>(), {{{0, 0}, {50, 50}}});
  CHECK(shortcut({50, 50}).size() == 9);
  for (const any_space& where : {any_space(holes), any_space(shortcut), any_space(within(ring(9), 2))}) {
    CHECK(check_laws(where));
    CHECK(engines_agree(where, {.trials = 15}));
  }
  CHECK_REFUSED("(9, 9) is not in", with_links(holes, {{{0, 0}, {9, 9}}}));
}

TEST_CASE("a graph whose nodes are listed keeps their order, and may have lone ones") {
  const space<int> path = graph({7, 2, 1, 0, 2}, {{0, 1}, {1, 2}});
  CHECK(std::ranges::equal(path.cells(), std::vector{7, 2, 1, 0}));
  CHECK(path(7).empty());
  CHECK(path(1).size() == 2);
  CHECK(check_laws(path));
  CHECK(graph(ranges::views::iota(0, 5), {}).cells().size() == 5);

  const std::vector<std::string> names{"lone", "from", "to"};
  const space<std::string> arrow = graph(names, {{"from", "to"}}, edges_are::directed);
  CHECK(std::ranges::equal(arrow.cells(), names));
  CHECK(arrow("from").size() == 1);
  CHECK(arrow("to").empty());

  const std::vector<std::pair<int, int>> edges{{0, 1}, {1, 9}};
  static_assert(std::same_as<decltype(graph(edges, {})), space<int>>);
  CHECK_REFUSED("the node 9,", graph({0, 1}, edges));
  CHECK_REFUSED("nowhere", graph(names, {{"nowhere", "to"}}));
}
