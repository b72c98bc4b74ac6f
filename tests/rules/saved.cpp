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

TEST_CASE("files of version 1 open whole") {
  const std::filesystem::path folder = std::filesystem::path(TOPOLIFE_SAVED_FILES) / "1";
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

TEST_CASE("a file's notation can be read without opening what it names") {
  CHECK(stated_notation("#topolife 1 rule=B1/S topology=graph:missing\nnode\n") ==
        notation{"graph:missing", "", "B1/S"});
  CHECK(stated_notation("bo$2bo$3o!") == notation{});
}
