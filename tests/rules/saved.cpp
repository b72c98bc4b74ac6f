// The files in saved/ were written by a release, and must never be changed: every later release has to open them.
#include "support/checks.hpp"

namespace {

struct saved_file {
  const char* name;
  notation words;
  std::int64_t generation;
};

/// As `topolife run --soup 0.4 --radius 3` does.
any_world soup_for(const setting& where) {
  return where.topology.is_finite() ? world(where.topology, soup(0.4)) : patch(where.topology, 3, soup(0.4));
}

}  // namespace

TEST_CASE("files of every version open whole") {
  std::filesystem::path folder = TOPOLIFE_SAVED_FILES;
  SUBCASE("version 1") { folder /= "1"; }
  SUBCASE("version 2") { folder /= "2"; }
  const std::vector<saved_file> files{
      {"plane.rle", {"infinite", "", "B3/S23"}, 7},
      {"klein.rle.gz", {"klein:9x7", "", "345/2/4"}, 2},
      {"moebius.rle", {"moebius:10x5", "hex-rows", "B2/S34"}, 3},
      {"space.rle3", {"torus:5x4x3", "", "B5..9/S4..9"}, 1},
      {"flashing.mc", {"infinite", "", "B013/S23"}, 5},
      {"states.mc", {"infinite", "", "/2/3"}, 4},
      {"box.cells", {"box:8x6", "", "B36/S23"}, 2},
      {"hyperbolic.coords", {"hyperbolic:7,3", "", "B2/S34"}, 2},
      {"graph.coords", {"graph:" + (folder / "edges.csv").string(), "", "B1/S12"}, 1},
      {"deep.coords", {"torus:3x3x2x2", "von-neumann", "B2/S23"}, 1},
  };
  for (const auto& [name, words, generation] : files) {
    CAPTURE(name);
    const document opened = open_file(folder / name);
    const setting where = parse_setting(words);
    CHECK(notation_of(opened.world.topology(), opened.rule) == notation_of(where.topology, where.rule));
    CHECK(opened.world.generation() == generation);
    CHECK(population(opened.world) > 0);
    CHECK(opened.world == (soup_for(where) | evolve(where.rule, generation)));
  }
  CHECK(open_file(folder / "display.txt").world == soup_for(parse_setting({"box:3x2x2x2"})));
  CHECK(open_file(folder / "described.rle").about == description{"glider", "Richard K. Guy"});
}

TEST_CASE("so do the kinds of file that came with version 2") {
  const std::filesystem::path folder = TOPOLIFE_SAVED_FILES "/2";
  const std::vector<saved_file> files{
      {"chance.rle", {"torus:9x8", "", "noisy(asynchronous(B3/S23|B36/S23,0.8,0),0.1,0)"}, 3},
      {"kagome.rle", {"torus:12x12", "kagome", "B2/S12"}, 2},
  };
  for (const auto& [name, words, generation] : files) {
    CAPTURE(name);
    const document opened = open_file(folder / name);
    const setting where = parse_setting(words);
    CHECK((opened.world | evolve(opened.rule)) == (soup_for(where) | evolve(where.rule, generation + 1)));
  }
  const auto embers = [](any_state self, neighbourhood<any_state> around) {
    return static_cast<any_state>(self != 0 ? (self + 1) % 3 : int{around.count(1) == 1 && around.count(0) == 3});
  };
  for (const char* name : {"table.rle", "table.coords"}) {
    const document opened = open_file(folder / name);
    CHECK(opened.rule.name() == "Embers");
    CHECK((opened.world | evolve(opened.rule)) ==
          (soup_for(parse_setting({"torus:9x8", "von-neumann"})) | evolve(embers, 3)));
  }
  CHECK(open_file(folder / "array.npy", {"box:5x4x3"}).world == soup_for(parse_setting({"box:5x4x3"})));
}

TEST_CASE("and a file of version 3, whose digest must never change") {
  const std::filesystem::path folder = TOPOLIFE_SAVED_FILES;
  CHECK(open_file(folder / "3/graph.coords").world == open_file(folder / "2/graph.coords").world);
}

TEST_CASE("a hexagonal MAP rule resumes as it was saved, though version 1 spelt it in another order") {
  const std::filesystem::path folder = TOPOLIFE_SAVED_FILES;
  // The release took each file five generations on, to this.
  const any_world later = open_file(folder / "1/hex-map-later.coords").world;
  for (const char* name : {"1/hex-map.rle", "1/hex-map.mc", "1/hex-map.coords", "2/hex-map.rle"}) {
    CAPTURE(name);
    const document opened = open_file(folder / name);
    CHECK((opened.world | evolve(opened.rule, 5)) == later);
    CHECK((opened.world | evolve(parse_rule("MAPKjE9Zq3hTgkc7xWm0aLuSA/3"), 5)) != later);
  }
}

TEST_CASE("a hexagonal MAP string has its entries in Golly's order, and a map_rule in reading order") {
  // Born where only the cell to the south is alive: the highest bit of an entry, and the last but one of an
  // arrangement.
  const rules::map_rule rises(rules::map_rule::shape::hexagonal, [](unsigned alive) { return alive == 0b0000010; });
  CHECK(rises.name() == "MAPAAAAAAAAAACAAAAAAAAAAA");
  const auto one = world(infinite<2>(hexagonal), {{0, 0}});
  CHECK(live_cells(one | evolve(parse_rule(rises.name()))) == std::vector<point<2>>{{0, -1}});
  CHECK((one | evolve(rises)) == (one | evolve(parse_rule(rises.name()))));
}

TEST_CASE("a file's notation can be read without opening what it names") {
  CHECK(stated_notation("#topolife 1 rule=B1/S topology=graph:missing\nnode\n") ==
        notation{"graph:missing", "", "B1/S"});
  CHECK(stated_notation("bo$2bo$3o!") == notation{});
}

namespace {

enum class side : std::uint8_t { left, right };

struct seat {
  int number = 0;

  friend bool operator==(seat, seat) = default;
  friend std::ostream& operator<<(std::ostream& out, seat one) { return out << "seat " << one.number; }
};

}  // namespace

template <>
struct std::hash<seat> {
  std::size_t operator()(seat one) const { return static_cast<std::size_t>(one.number); }
};

TEST_CASE("a world of lambdas saves its cells, and takes them back") {
  const auto round_trip = [](const auto& w, const std::string& extension) {
    const std::filesystem::path file = std::filesystem::temp_directory_path() / ("topolife-own-cells" + extension);
    save_file(file, w.renumbered(9));
    const auto opened = open_cells(file, w.topology());
    std::filesystem::remove(file);
    CHECK(opened == as<any_state>(w));
    CHECK(opened.generation() == 9);
  };
  const auto alone = []<class Cell>(const Cell& cell) {
    return world([](const Cell& /*cell*/) { return std::vector<Cell>{}; }, {cell});
  };
  round_trip(alone(std::pair{side::right, std::string("a b")}), ".coords");
  round_trip(alone(std::tuple{true, 'x', ~std::uint64_t{0}}), ".coords");
  round_trip(alone(std::vector{3, -1, 2}), ".coords");
  round_trip(alone(point{3, -4}), ".coords");
  round_trip(world(finite({seat{1}, seat{2}}, [](seat one) { return std::array{one}; }), {seat{2}}), ".coords");
  const auto three_states = [](point<2> p) { return static_cast<any_state>((p[0] * p[1]) % 3); };
  for (const char* extension : {".rle", ".mc", ".coords"}) round_trip(world(klein({9, 6}), three_states), extension);
}
