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

namespace {

template <class State>
world<point<1>, State> row_of(const std::vector<State>& states) {
  return from_states(box({std::ssize(states)}), states);
}

template <class Printable>
std::string printed(const Printable& value) {
  std::ostringstream out;
  out << value;
  return out.str();
}

struct tally_mark {
  int count = 0;
  bool operator==(const tally_mark&) const = default;
};

template <class T>
concept has_insertion = requires(std::ostream& out, const T& value) { out << value; };

}  // namespace

TEST_CASE("numbers are drawn by a ramp") {
  using limits = std::numeric_limits<double>;
  const auto rising = row_of<double>({-1, -0.5, 0.1, 0.5, 1});
  CHECK(printed(rising) == " :+#@");
  CHECK(display(rising, {.ramp = "░▒▓"}) == "░░▒▓▓");
  CHECK(display(rising, {.range = {0, 0.5}}) == "  :@@");
  CHECK(display(rising, {.range = {.low = 2}}) == "     ");
  CHECK(display(rising, {.range = {.high = -2}}) == "@@@@@");
  CHECK(display(row_of<double>({1, limits::quiet_NaN(), limits::infinity(), -limits::infinity(), 2})) == " ?^v@");
  CHECK(display(row_of<double>({limits::lowest(), 0, limits::max()})) == " +@");
  CHECK(display(row_of<double>({0.5, 0.5})) == "@@");
  CHECK(display(row_of<double>({0, 0})) == "  ");
  CHECK(display(row_of<double>({7, 8}), {{-1}, {1}}, {.ramp = "ab"}) == " ab");
  CHECK(display(world(infinite<1>(), [](point<1> p) { return static_cast<double>(p[0]); }), {{10}, {12}}) == " +@");
  CHECK_REFUSED("run upward", display(rising, {.range = {1, 1}}));
  CHECK_REFUSED("finite", display(rising, {.range = {0, limits::infinity()}}));
}

TEST_CASE("integers are drawn as states while they fit a byte, however they are held") {
  const auto wide = row_of<int>({0, 1, 300});
  CHECK(display(wide) == "  @");
  CHECK(display(wide.with({2}, 2)) == " *2");
  CHECK(display(row_of<int>({0, 1, 2}), {.range = {0, 2}}) == " +@");
  const auto endless = world(infinite<1>(), [](point<1> p) { return static_cast<int>(p[0]); });
  CHECK(display(endless, {{0}, {2}}) == " *2");
  CHECK(display(endless, {{-1}, {1}}) == " +@");
}

TEST_CASE("any state can be painted, and numbers are listed off a lattice") {
  const auto marks = row_of<tally_mark>({{-3}, {1000}});
  CHECK(display(marks, [](point<1>, tally_mark mark) { return std::to_string(mark.count); }) == "-3  1000");
  static_assert(!has_insertion<world<int, tally_mark>>);
  const auto pair = graph({{0, 1}});
  CHECK(printed(from_states(pair, std::vector{0.1, 1.0})) == "{0: 0.1, 1: 1}");
  CHECK(printed(from_states(pair, std::vector{-1, 1})) == "{0: -1, 1: 1}");
  CHECK(printed(from_states(pair, std::vector{-1, 1}).with(0, 2)) == "{0: 2, 1}");
}
