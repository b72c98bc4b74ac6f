#include "support/checks.hpp"

#include <topolife/testing.hpp>

#include <cmath>
#include <map>
#include <sstream>

namespace {

std::vector<std::size_t> polygons_in(std::string figure) {
  for (char& c : figure) c = c == '.' || c == 'V' ? ' ' : c;
  std::istringstream words(figure);
  std::vector<std::size_t> sides{std::istream_iterator<std::size_t>(words), {}};
  std::ranges::sort(sides);
  return sides;
}

std::pair<long, long> rounded(const vertex& v) {
  return {std::lround((v.x + 0.0123) * 1e3), std::lround((v.y + 0.0123) * 1e3)};
}

}  // namespace

TEST_CASE("each tiling has the polygons that its figure says, and its neighbours are those that touch") {
  REQUIRE(tiling_names().size() == 19);
  for (const tiling_name& name : tiling_names()) {
    CAPTURE(name.figure);
    const auto by_edges = infinite<2>(tiling(name.figure));
    const auto by_corners = infinite<2>(tiling(name.figure, across::corners));
    CHECK(tiling(name.common) == tiling(name.figure));

    std::map<std::pair<long, long>, std::vector<point<2>>> at_corner;
    for (const point<2> cell : box({41, 41}).cells()) {
      for (const vertex& corner : by_edges.outline(cell)) at_corner[rounded(corner)].push_back(cell);
    }
    for (const point<2> cell : grid({axis::open(6).from(18), axis::open(6).from(18)}).cells()) {
      std::map<point<2>, int> corners_shared;
      std::vector<std::size_t> meeting;
      for (const vertex& corner : by_edges.outline(cell)) {
        std::vector<std::size_t> sides;
        for (const point<2> other : at_corner[rounded(corner)]) {
          sides.push_back(by_edges.outline(other).size());
          if (other != cell) ++corners_shared[other];
        }
        std::ranges::sort(sides);
        if (name.figure[0] != 'V') CHECK(sides == polygons_in(name.figure));
        meeting.push_back(sides.size());
      }
      std::ranges::sort(meeting);
      if (name.figure[0] == 'V') CHECK(meeting == polygons_in(name.figure));

      CHECK(std::ranges::is_permutation(by_corners(cell), std::views::keys(corners_shared)));
      std::erase_if(corners_shared, [](const auto& entry) { return entry.second < 2; });
      CHECK(std::ranges::is_permutation(by_edges(cell), std::views::keys(corners_shared)));
    }
  }
}

// Each is a sum of terms of the tiling's coordination sequence.
TEST_CASE("a ball of radius 12 has the known number of tiles") {
  for (const auto& [name, cells] : {std::pair{"V4.8.8", 209}, {"V3.6.3.6", 353}, {"V4.6.12", 189}, {"cairo", 417}}) {
    const auto seed = world(infinite<2>(tiling(name)), {{0, 0}});
    CHECK(population(seed | evolve([](bool alive, int live) { return alive || live > 0; }, 12)) == cells);
  }
}

TEST_CASE("every tiling runs on every lattice engine, and goes on a torus whose sides are multiples of 12") {
  const auto rule = [](bool alive, int live) { return live == 1 || (alive && live % 3 == 2); };
  for (const tiling_name& name : tiling_names()) {
    for (const across shared : {across::edges, across::corners}) {
      CAPTURE(name.figure);
      const stencil shape = tiling(name.figure, shared);
      const auto start = patch(infinite<2>(shape), 2, soup(0.5));
      const auto wanted = start | evolve(rule, 9, {.engine = engine::sparse});
      CHECK((start | evolve(rule, 9, {.engine = engine::tiles})) == wanted);
      CHECK((start | evolve(rule, 9, {.engine = engine::hashlife})) == wanted);

      const auto glued = world(torus({24, 12}, shape), soup(0.4));
      CHECK(testing::check_laws(glued.topology()));
      CHECK((glued | evolve(rule, 3, {.engine = engine::dense})) ==
            (glued | evolve(rule, 3, {.engine = engine::reference})));
    }
  }
}

TEST_CASE("tilings are named in many ways, and saved in one") {
  CHECK(tiling("v4.3.4.3^2") == tiling("Cairo"));
  CHECK(tiling("12.6.4") == tiling("truncated trihexagonal"));
  CHECK(tiling("V6^3") == stencil(triangular_edges));
  CHECK_REFUSED("3.6.3.6 (kagome)", tiling("3.3.6.6"));
  CHECK_REFUSED(":corners", parse_topology("infinite", "kagome:2"));
  CHECK_REFUSED("nearest size that works is 10x12", torus({10, 10}, tiling("kagome")));

  const auto start = world(torus({12, 12}, tiling("cairo", across::corners)), soup(0.4));
  CHECK(notation_of(start.topology(), rules::conway).neighbours == "V3.3.4.3.4:corners");
  for (const file_format format : {file_format::rle, file_format::macrocell, file_format::coords}) {
    std::ostringstream out;
    write_document(out, {start, rules::conway}, format);
    const document opened = parse_document(out.str());
    CHECK(opened.world.topology().lattice() == start.topology().lattice());
    CHECK(opened.world == any_world(start));
  }
}
