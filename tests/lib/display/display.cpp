#include "support/checks.hpp"

#include <sstream>

TEST_CASE("borders nest") {
  const auto diagonal = [](const any_point& p) { return p[0] == p[p.size() - 1]; };
  const auto shown = [&](const std::vector<coordinate>& lengths) { return display(world(box(lengths), diagonal)); };
  CHECK(shown({3}) == "***");
  CHECK(shown({3, 2}) == "*  \n * ");
  CHECK(shown({2, 1, 2}) == "|* | *|");
  CHECK(shown({2, 1, 2, 2}) == "+--+--+\n|* |* |\n+--+--+\n| *| *|\n+--+--+");
  CHECK(shown({2, 1, 1, 1, 2}) == "|+--+|+--+|\n||* ||| *||\n|+--+|+--+|");
  CHECK(shown({1, 1, 1, 1, 2, 1}) == "+---+---+\n|+-+|+-+|\n||*|||*||\n|+-+|+-+|\n+---+---+");
}

TEST_CASE("counting, stepping and reading back, in one to six dimensions") {
  for (std::size_t dimensions = 1, cells = 3; dimensions <= 6; ++dimensions, cells *= 3) {
    CAPTURE(dimensions);
    const auto cube = box(std::vector<coordinate>(dimensions, 3));
    const auto full = world(cube, soup(1));
    CHECK(live_neighbours(full, any_point::filled(dimensions, 1)) == cells - 1);
    CHECK(live_neighbours(full, any_point::filled(dimensions, 0)) == (1 << dimensions) - 1);
    CHECK(population(full | evolve()) == 1 << dimensions);  // Only the corners have few enough neighbours.
    const auto w = world(cube, soup(0.5, dimensions));
    CHECK((w | evolve()) == (w | evolve(rules::scaled(dimensions), 1, {.engine = engine::reference})));
    CHECK(parse_display(display(w)) == w);
    CHECK(parse_display(display(w)).topology().lattice() == cube.lattice());
  }
}

TEST_CASE("an infinite world shows its bounding box") {
  const auto blinker = world(infinite<2>(), {{-1, 0}, {0, 0}, {1, 0}});
  std::ostringstream out;
  out << (blinker | evolve());
  CHECK(out.str() == "*\n*\n*");
  CHECK(display(world(infinite<3>())).empty());
  CHECK(display(blinker, {{-2, 0}, {0, 1}}, {.alive = "O", .dead = "."}) == ".OO\n...");
  CHECK(display(world(box({unbounded, 2}), {{7, 1}})) == " \n*");
  CHECK(display(world(box({3}), {0}), {{0}, {0}}) == "*");
  CHECK_REFUSED("Give a window", display(blinker.with({100'000, 100'000}, true)));
  CHECK_REFUSED("inside out", display(blinker, {{1, 1}, {0, 0}}));
  CHECK_REFUSED("needs a lattice", display(any_world(world(geodesic(1)))));
}

TEST_CASE("borders stay right with any glyphs") {
  const auto w = world(box({2, 1, 1, 1}), {{0, 0, 0, 0}});
  CHECK(display(w, {.alive = "|", .dead = "+"}) == "+--+\n||+|\n+--+");
  CHECK(display(w, {.alive = "生", .dead = "."}) == "+----+\n|生. |\n+----+");
  CHECK(display(w, [](point<4> p, bool alive) { return alive ? "yes" : std::to_string(p[0]); }) ==
        "+------+\n|yes1  |\n+------+");
  CHECK(display(world(box({3})), [](point<1> p) { return std::to_string(p[0]); }) == "012");
  CHECK_REFUSED("\\x1b", display(w, {.alive = "\x1b[31m"}));
}

TEST_CASE("each state has a glyph") {
  const auto w = world(box({12}), [](point<1> p) { return static_cast<int>(p[0]); });
  CHECK(display(w) == " *23456789ab");
  CHECK(display(w, {{0}, {4}}, {.others = {"h", "t"}}) == " *ht4");
}

TEST_CASE("skewed hexagons touch their neighbours") {
  for (const auto& [shape, expected] : {std::pair<stencil, std::string>{hexagonal, "  * * .\n * . *\n. * *"},
                                        {hexagonal_rows, ". * *\n * . *\n. * *"}}) {
    const auto grid = box({3, 3}, shape);
    CHECK(display(world(grid, grid({1, 1})), {.dead = ".", .skewed = true}) == expected);
  }
}

TEST_CASE("a bad picture says where") {
  CHECK_REFUSED("lengths are 3, 2, 3: row 2 is \" *\"", picture({"***", " *", "  *"}));
  CHECK_REFUSED("column 2 of row 1", picture({"*?"}));
  CHECK_REFUSED("line 2", parse_display("|* |\n|*|"));
  CHECK_REFUSED("line 2: column 3", parse_display("|*|*|\n|***|"));
  CHECK_REFUSED("shaped like", parse_display("|*|**|"));
  CHECK_REFUSED("line 3", parse_display("+-+\n|*|\n|*|"));
}
