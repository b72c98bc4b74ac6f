// Whatever we write, we read; and where Golly would read it as something else, we say so.
#include "support/checks.hpp"

#include <topolife/testing.hpp>

#include <map>
#include <sstream>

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

std::string draw_rule_string(const notation& where, int depth) {
  std::vector<std::string> plain{"B2/S12", "B2/S12", "12/2/4", "/2/256", "B01/S2"};
  if (where.neighbours.empty() && where.topology.starts_with("infinite") && where.topology < "infinite:3d")
    plain.emplace_back("W30");
  if (depth == 0) return any_of_these(plain);
  const std::string inner = draw_rule_string(where, depth - 1);
  return any_of_these<std::string>({"noisy(" + inner + ",0.1,3)", "asynchronous(" + inner + ",0.25,0)",
                                    inner + "|" + any_of_these(plain),
                                    "second-order(" + std::string(plain.back() == "W30" ? "W30" : "B2/S1") + ")"});
}

/// A rule that is made in code may have counts that no cell can reach, as Conway's has on a line.
any_rule with_parts_from_code(const any_rule& rule) {
  const rules::life_like wide({1, 3, 40}, rules::between(2, 99));
  return any_of_these<any_rule>({rule, rule, rules::alternating(rule, wide), rules::noisy(rules::conway, 0.5, 2)});
}

/// What a refusal to save may say, since the format cannot hold such a world. Nothing, if it must be saved.
std::vector<std::string> excuses_for(const document& contents, const std::string& extension) {
  if (extension == ".coords") return {};
  const std::optional<lattice> grid = contents.world.topology().lattice();
  if (!grid) return {"holds only lattices"};
  if (extension == ".rle3" ? grid->dimensions() != 3 : grid->dimensions() > 2)
    return {"dimensions, and this world has"};
  std::vector<std::string> excuses;
  if (extension == ".cells.gz" && contents.world != any_world(as<bool>(contents.world)))
    excuses.emplace_back("only two states");
  const std::optional<any_region> box = bounds(contents.world);
  if (box && std::max(std::ranges::max(box->max), -std::ranges::min(box->min)) > 1 << 28)
    excuses.insert(excuses.end(), {"is limited to", "too wide"});
  return excuses;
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
        if (words.topology == "infinite") words.topology += ":2d";
        words.rule = draw_rule_string(words, any_of_these<int>({0, 0, 1, 2}));
        setting where = parse_setting(words);
        where.rule = with_parts_from_code(where.rule);
        const auto generation = any_of_these<std::int64_t>({0, 7, -3, coordinate_limit - 1});
        const document contents{
            draw_world(where).renumbered(generation), where.rule, {"a name", "", {"topolife 9", "x = 1"}}};
        for (const std::string extension : {".coords", ".rle", ".rle3", ".mc", ".cells.gz"}) {
          const std::filesystem::path file = folder.path / ("world" + extension);
          if (const std::string refusal = message_of([&] { save_file(file, contents); }); refusal != "nothing") {
            const auto is_given = [&](const std::string& excuse) { return refusal.find(excuse) != std::string::npos; };
            if (std::ranges::none_of(excuses_for(contents, extension), is_given)) RC_FAIL(words.rule + ": " + refusal);
            continue;
          }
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
  CHECK(saved[".coords"] == 500);
  for (const char* extension : {".rle", ".rle3", ".mc", ".cells.gz"}) CHECK(saved[extension] >= 30);
}

TEST_CASE("so do the files that version 2 wrote and could not read") {
  const document noisy =
      parse_document("#topolife 2 rule=noisy(B3/S23,0.1,0) topology=torus:20 neighbours=von-neumann\n3\n");
  CHECK((noisy.world | evolve(noisy.rule, 9)) == (noisy.world | evolve(rules::noisy(rules::conway, 0.1), 9)));
  CHECK_REFUSED("has the count 3", parse_setting({"torus:20", "", "noisy(B3/S23,0.1,0)"}));
  const document empty = parse_document("#topolife 2 rule=second-order(W30) topology=infinite\n");
  CHECK(empty.world.topology().lattice()->dimensions() == 2);
}

TEST_CASE("a live background can be saved at the last generation") {
  const any_rule rule = parse_rule("B0/S");
  const any_world last = open_named("glider").world | evolve(rule, coordinate_limit - 1);
  std::ostringstream text;
  write_document(text, {last, rule}, file_format::rle);
  CHECK(background(last) == 1);
  CHECK(parse_document(text.str()).world == last);
}

TEST_CASE("a composed rule table resumes on a stencil that has more than it needs") {
  std::istringstream table("n_states:3\nneighborhood:vonNeumann\nsymmetries:none\n000011\n100002\n");
  const any_rule rule = rules::alternating(rules::asynchronous(rules::read_rule(table), 0.5), rules::conway);
  const any_world start = world(torus({8, 8}), soup(0.5));
  std::ostringstream text;
  write_document(text, {start, rule}, file_format::coords);
  const document opened = parse_document(text.str());
  CHECK((opened.world | evolve(opened.rule, 4)) == (start | evolve(rule, 4)));
}

TEST_CASE("saving warns of a rule that the file cannot name") {
  const any_rule own = [](bool alive, int /*live*/) { return alive; };
  for (const char* const extension : {".rle", ".mc", ".coords"})
    CHECK(warning_for({world(torus({8, 8}), soup(0.5)), own}, extension).starts_with("the rule has no name"));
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
