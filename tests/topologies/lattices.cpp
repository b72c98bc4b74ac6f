#include "support/checks.hpp"

#include <topolife/testing.hpp>

#include <sstream>

using namespace topolife::testing;
using point_list = std::vector<point<2>>;

TEST_CASE("stencils list their offsets in ascending order, x fastest") {
  CHECK(infinite<2>(von_neumann)({0, 0}) == point_list{{0, -1}, {-1, 0}, {1, 0}, {0, 1}});
  CHECK(infinite<2>(hexagonal)({0, 0}) == point_list{{-1, -1}, {0, -1}, {-1, 0}, {1, 0}, {0, 1}, {1, 1}});
  CHECK(infinite<2>(triangular_edges)({0, 0}) == point_list{{0, -1}, {-1, 0}, {1, 0}});
  CHECK(infinite<2>(triangular_edges)({1, 0}) == point_list{{0, 0}, {2, 0}, {1, 1}});
  CHECK(box({8, 8}, offsets({{1, 2}, {-1, 2}}))({0, 0}) == point_list{{1, 2}});
  CHECK(stencil(moore).size(16) == 43'046'720);
  CHECK(von_neumann(2).size(3) == 24);
  CHECK(circular(2).offsets(2).size() == 20);
  CHECK_REFUSED("for 2 dimensions", infinite<3>(hexagonal));
  CHECK_REFUSED("2^31", infinite<16>(moore(2)));
  CHECK_REFUSED("2^31", infinite<9>(von_neumann(41'000)));
  CHECK_REFUSED("length 0", box({3, 0}));
  CHECK_REFUSED("limit of 16", infinite(17));
}

TEST_CASE("gluings") {
  const auto past = [](const space<point<2>>& where, point<2> p) { return where.lattice()->resolve(p); };
  CHECK(past(cylinder({5, 4}), {5, 1}) == any_point{0, 1});
  CHECK_FALSE(past(cylinder({5, 4}), {1, 4}));
  CHECK(past(moebius({5, 4}), {-1, 0}) == any_point{4, 3});
  CHECK(past(moebius({5, unbounded}), {5, 7}) == any_point{0, -8});
  CHECK(past(klein({5, 4}), {5, -1}) == any_point{0, 0});
  CHECK(past(boy({5, 4}), {1, 4}) == any_point{3, 0});
  CHECK(past(sphere(5), {3, -1}) == any_point{0, 3});
  CHECK(past(sphere(5), {5, 1}) == any_point{1, 4});
  CHECK(past(shifted_torus({5, 4}, {2, 0}), {4, 4}) == any_point{1, 0});
  const auto twisted = grid({axis::wrapped(3).flipping(1).flipping(2), axis::open(4).from(10), axis::wrapped(5)});
  CHECK(twisted.lattice()->resolve({3, 10, 1}) == any_point{0, 13, 3});
  CHECK_REFUSED("shift of its own", shifted_torus({5, 4}, {1, 1}));
}

TEST_CASE("every bundled lattice keeps the laws, and its engines agree") {
  for (const char* name :
       {"infinite", "box:7x6", "torus:8x6", "torus:8+2x6", "cylinder:8x5", "torus:infx6", "box:6xinf"}) {
    for (const char* shape :
         {"moore", "von-neumann:2", "circular:2", "hex", "hex-rows", "triangle", "triangle-edges"}) {
      const any_space where = parse_topology(name, shape);
      INFO(std::string(name), " ", std::string(shape));
      CHECK(check_laws(where, {.sample = 100}));
      CHECK(engines_agree(where, {.trials = 6, .most_steps = 2}));
    }
  }
  for (const any_space& where :
       std::vector<any_space>{moebius({7, 5}), moebius({6, unbounded}), klein({7, 6}), projective({6, 5}), sphere(6),
                              moebius({7, 5}, hexagonal_rows), moebius({8, 4}, triangular),
                              moebius({7, 5}, triangular_edges), torus({3, 4, 3})}) {
    CHECK(check_laws(where, {.sample = 100}));
    CHECK(engines_agree(where, {.trials = 15}));
  }
}

TEST_CASE("the corners of the projective plane and the sphere are odd") {
  const auto times = [](const space<point<2>>& where, point<2> cell, point<2> other) {
    return std::ranges::count(where(cell), other);
  };
  CHECK(times(projective({6, 5}), {0, 0}, {0, 0}) == 1);
  CHECK(times(projective({6, 5}), {0, 0}, {5, 4}) == 2);
  CHECK(times(sphere(6), {0, 0}, {0, 0}) == 3);
  CHECK(times(sphere(6), {5, 5}, {4, 5}) == 2);
  CHECK(times(sphere(6), {5, 0}, {5, 0}) == 1);
  CHECK(times(sphere(6), {5, 0}, {0, 5}) == 2);
  CHECK(check_laws(sphere(6)).breaks(law::no_self_links));
}

TEST_CASE("a size that breaks the tiling is refused, with the nearest that works") {
  CHECK_REFUSED("works is 8x6", torus({7, 6}, triangular));
  CHECK_REFUSED("works is 5x4", torus({5, 3}, hexagonal_rows));
  CHECK_REFUSED("works is 8x4", moebius({7, 4}, triangular));
  CHECK_REFUSED("any size", klein({6, 6}, hexagonal));
  const setting golly = parse_setting({.rule = "B2/S34H:K6,6*"});
  CHECK(golly.warnings.size() == 1);
  CHECK(notation_of(parse_topology(":S1", "hex"), rules::conway).topology == ":S1");
  CHECK(check_laws(golly.topology).breaks(law::mutual_links));
  CHECK(engines_agree(golly.topology));
}

TEST_CASE("hexagons in rows are the axial ones") {
  CHECK(same_topology(infinite<2>(hexagonal_rows), infinite<2>(hexagonal), rows_to_axial));
  CHECK(same_topology(infinite<2>(hexagonal), infinite<2>(hexagonal_rows), axial_to_rows));
}

TEST_CASE("a point far past the edges is glued without overflow") {
  constexpr coordinate far = coordinate{1} << 40;
  const lattice shifted({axis::wrapped(7), axis::wrapped(1).shifting(0, far)}, moore);
  CHECK(shifted.resolve({0, far}) == any_point{4, 0});
  CHECK(shifted.resolve({0, -far}) == any_point{3, 0});
  CHECK_FALSE(lattice({axis::open(7), axis::wrapped(1).shifting(0, far)}, moore).resolve({0, far}));
  CHECK_REFUSED("2^62", lattice({axis::unbounded(), axis::wrapped(1).shifting(0, far)}, moore).resolve({0, far}));
  const lattice ring({axis::wrapped(10).from(-5)}, moore);
  CHECK(ring.resolve({std::numeric_limits<coordinate>::max()}) == any_point{-3});
  const lattice ball(std::vector(2, axis::folded(3)), moore);
  CHECK(ball.resolve({(6 * far) + 1, -(6 * far) - 1}) == any_point{0, 1});
}

TEST_CASE("a point can be printed") {
  std::ostringstream out;
  out << point{1, 2} << to_string(point{3});
  CHECK(out.str() == "(1, 2)(3)");
}
