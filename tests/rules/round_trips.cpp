// Whatever we write, we read; and where Golly would read it as something else, we say so.
#include "support/checks.hpp"

#include <topolife/testing.hpp>

#include <map>

namespace {

template <class T>
T any_of_these(const std::vector<T>& choices) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::elementOf(choices));
}

/// A few cells in one or two clumps, which on an unbounded axis may be at the very limit.
any_world draw_world(const setting& where) {
  const std::optional<lattice>& grid = where.topology.lattice();
  const auto states = static_cast<std::size_t>(where.rule.states());
  if (!grid) return *testing::worlds_on<any_state>(where.topology, where.rule.states());
  std::vector<std::pair<any_cell, any_state>> cells;
  any_point cell = any_point::filled(grid->dimensions());
  for (int count = any_of_these<int>({0, 1, 2, 9}); count-- > 0;) {
    for (std::size_t number = 0; number < cell.size(); ++number) {
      const axis& along = grid->axes()[number];
      const coordinate first = along.length == 0 ? 1 - coordinate_limit : along.origin;
      const coordinate last = along.length == 0 ? coordinate_limit - 1 : along.origin + along.length - 1;
      const bool leaps = cells.empty() || count == 4;
      const coordinate centre =
          leaps ? any_of_these<coordinate>({0, 0, first, last, coordinate{1} << 33}) : cell[number];
      cell[number] = std::clamp(centre + any_of_these<coordinate>({-2, -1, 0, 1, 3}), first, last);
    }
    cells.emplace_back(cell, 1 + (cells.size() * 97 % (states - 1)));
  }
  return {where.topology, cells};
}

std::string warning_for(const document& contents, const std::string& extension) {
  const scratch_folder folder;
  std::vector<std::string> warnings;
  save_file(folder.path / ("world" + extension), contents, std::nullopt, warnings);
  return warnings.empty() ? "none" : warnings.front();
}

}  // namespace

TEST_CASE("a file that can be saved opens as the same world") {
  const scratch_folder folder;
  const std::vector<notation> spaces{{"infinite"},
                                     {"infinite:1d"},
                                     {"infinite:3d"},
                                     {"infinite:5d"},
                                     {"box:infx4"},
                                     {"torus:8+9x8"},
                                     {"klein:7x5"},
                                     {"sphere:4"},
                                     {"torus:5^3"},
                                     {"box:1x1x4611686018427387000"},
                                     {"torus:3000000000x9"},
                                     {"torus:6x4", "hex-rows"},
                                     {":K6*+1,4"},
                                     {":P0,5"},
                                     {"infinite", "triangle"},
                                     {"infinite", "offsets:1,2/-1,-2"},
                                     {"hyperbolic:5,4"},
                                     {"penrose:2", "corners"}};
  std::map<std::string, int> saved;
  CHECK(testing::for_all(
      [&] {
        notation words = any_of_these(spaces);
        words.rule = any_of_these<std::string>({"B2/S12", "B2/S12", "12/2/4", "/2/256", "B01/S2"});
        const setting where = parse_setting(words);
        const auto generation = any_of_these<std::int64_t>({0, 7, -3, coordinate_limit - 1});
        const document contents{
            draw_world(where).renumbered(generation), where.rule, {"a name", "", {"topolife 9", "x = 1"}}};
        for (const std::string extension : {".coords", ".rle", ".rle3", ".mc", ".cells.gz"}) {
          const std::filesystem::path file = folder.path / ("world" + extension);
          if (message_of([&] { save_file(file, contents); }) != "nothing") continue;
          ++saved[extension];
          const std::string problem = message_of([&] { return open_file(file); });
          if (problem != "nothing") RC_FAIL(words.topology + " under " + words.rule + ": " + problem);
          const document opened = open_file(file);
          if (opened.world != contents.world || opened.world.generation() != generation ||
              opened.about != contents.about ||
              notation_of(opened.world.topology(), opened.rule) != notation_of(where.topology, where.rule)) {
            RC_FAIL(words.topology + " under " + words.rule + " differs as " + extension);
          }
        }
      },
      {.trials = 500}));
  CHECK(saved[".coords"] >= 400);
  for (const char* extension : {".rle", ".rle3", ".mc", ".cells.gz"}) CHECK(saved[extension] >= 30);
}

TEST_CASE("saving warns just where Golly would run another world") {
  const auto warning = [](const notation& words, const std::string& extension) {
    const setting where = parse_setting(words);
    return doctest::String(warning_for({patch(where.topology, 1, soup(1)), where.rule}, extension).c_str());
  };
  using doctest::Contains;
  CHECK(warning({"torus:20x12", "hex-rows", "B2/S34"}, ".rle") == Contains("these neighbours"));
  CHECK(warning({"moebius:9x5"}, ".mc") == Contains("no grid"));
  CHECK(warning({"infinite:1d", "", "W30"}, ".rle") == Contains("no grid"));
  CHECK(warning({"box:9x5", "", "B0/S"}, ".rle") == Contains("birth on zero"));
  CHECK(warning({"klein:30x30", "", "bosco"}, ".rle") == Contains("Larger than Life"));
  CHECK(warning({"torus:9x30", "", "bosco"}, ".rle") == Contains("Larger than Life"));
  CHECK(warning({"infinite", "", "highlife"}, ".cells") == Contains("Life on the plane"));
  CHECK(warning({"infinite:3d"}, ".rle3") == Contains("cubic tori"));
  CHECK(warning({"torus:101^3"}, ".rle3") == Contains("cubic tori"));
  for (const auto& [topology, extension] : {std::pair{"torus:8+9x8", ".rle"},
                                            {"klein:9x7", ".mc"},
                                            {"infinite", ".cells"},
                                            {"torus:100^3", ".rle3"},
                                            {"moebius:9x5", ".coords"}}) {
    CHECK(warning({topology}, extension) == "none");
  }
  const document far{world(infinite<2>(), glider({coordinate{1} << 31, 0})), rules::conway};
  CHECK(warning_for(far, ".rle").find("32 bits") != std::string::npos);
  CHECK(warning_for(far, ".mc") == "none");
}
