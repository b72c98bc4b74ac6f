// The suffixes and neighbourhoods of Golly's and LifeViewer's rule strings.
#include "support/checks.hpp"

#include <topolife/testing.hpp>

#include <random>
#include <sstream>

namespace {

any_world drawn_at_random(const setting& where, unsigned seed) {
  std::mt19937 random(seed);
  std::map<point<2>, any_state> drawn;
  for (int count = 0; count < 110; ++count) {
    const auto state = random() % 2 == 0 ? 1 : random() % static_cast<unsigned>(where.rule.states());
    drawn[{static_cast<coordinate>(random() % 14), static_cast<coordinate>(random() % 14)}] =
        static_cast<any_state>(state);
  }
  return world(space<point<2>>(where.topology), drawn);
}

/// The centre's next state, where the first few of its neighbours have these states.
int centre_after(const any_rule& rule, any_state centre, const std::vector<any_state>& around) {
  std::map<point<2>, any_state> drawn{{{1, 1}, centre}};
  for (std::size_t k = 0; k < around.size(); ++k) drawn[box({3, 3})({1, 1})[k]] = around[k];
  return (world(box({3, 3}), drawn) | evolve(rule, 1, {.engine = engine::reference}))({1, 1});
}

std::string neighbours_under(const std::string& rule) {
  const any_space where = parse_setting({.rule = rule}).topology;
  std::vector<point<2>> drawn;
  for (const any_cell& cell : where(any_cell(point{0, 0}))) drawn.push_back(cell.get<point<2>>());
  return display(world(infinite<2>(), drawn), {.dead = "."});
}

}  // namespace

TEST_CASE("under History and Super, the odd states follow the two-state rule") {
  for (const std::string base : {"B36/S23", "B2/S34H", "B13/S012V", "B3/S2-i34q"}) {
    for (const std::string suffix : {"History", "Super"}) {
      const setting marked = parse_setting({.rule = base + suffix});
      CHECK(marked.rule.name() == base + suffix);
      const auto start =
          drawn_at_random(marked, 1) | mapped([](any_state state) -> any_state { return state == 6 ? 0 : state; });
      const auto is_odd = mapped([](any_state state) { return state % 2 != 0; });
      CHECK((start | evolve(marked.rule, 6) | is_odd) == (start | is_odd | evolve(parse_rule(base), 6)));
    }
  }
  CHECK(parse_rule("B3/S23History").name() == "LifeHistory");
  CHECK_REFUSED("two states", parse_rule("345/2/4Super"));
}

TEST_CASE("Super hands labels on, and its boundary kills") {
  const any_rule rule = parse_rule("LifeSuper");
  const std::vector<std::tuple<any_state, std::vector<any_state>, int>> cases{
      {0, {9, 9, 9}, 9},   {0, {15, 3, 15}, 15},  {0, {3, 9, 9}, 1}, {0, {7, 11, 11}, 11}, {0, {7, 15, 15}, 13},
      {0, {13, 15, 3}, 1}, {0, {15, 17, 17}, 13}, {4, {9, 9, 9}, 3}, {8, {1, 1, 1}, 7},    {5, {}, 4},
      {11, {}, 12},        {15, {}, 0},           {7, {6, 1, 1}, 0}, {1, {6, 1, 1}, 2},    {16, {14}, 14},
      {24, {1}, 18},       {18, {22}, 22},        {20, {18}, 18},    {22, {20}, 20},       {14, {}, 0}};
  for (const auto& [centre, around, wanted] : cases)
    CHECK_MESSAGE(centre_after(rule, centre, around) == wanted, int{centre});
}

TEST_CASE("Investigator's fixed cells kill, cause births and count as alive") {
  const any_rule rule = parse_rule("LifeInvestigator");
  const std::vector<std::tuple<any_state, std::vector<any_state>, int>> cases{
      {1, {1, 1, 3}, 0},  {0, {9}, 1},        {0, {4, 4, 17}, 1}, {0, {4, 4, 18}, 0}, {1, {4, 18}, 1},
      {0, {15, 4, 4}, 0}, {0, {15, 4, 1}, 1}, {6, {}, 7},         {20, {}, 19},       {5, {1, 1, 1}, 5}};
  for (const auto& [centre, around, wanted] : cases)
    CHECK_MESSAGE(centre_after(rule, centre, around) == wanted, int{centre});
}

TEST_CASE("the shapes of HROT's and the triangles' neighbourhoods") {
  CHECK(neighbours_under("R2,C2,S,B1,N#") == ".*.*.\n*****\n.*.*.\n*****\n.*.*.");
  CHECK(neighbours_under("R2,C2,S,B1,N3") == "..*..\n..*..\n**...\n...*.\n....*");
  CHECK(neighbours_under("R1,C2,S,B1,N@C1") == "**.\n...\n..*");
  CHECK(neighbours_under("R1,C2,S,B1,NL") == neighbours_under("B1/SL"));
  CHECK(neighbours_under("R1,C2,S,B1,NH") == neighbours_under("B1/SH"));
  CHECK(neighbours_under("B1/SLR") == "*...*\n.....\n..*..");
  CHECK(neighbours_under("B1/SLO") == ".*.*.\n*...*\n.*.*.");
  CHECK(neighbours_under("B1/SLI") == "*.*.*\n.*.*.\n..*..");
  CHECK(neighbours_under("B1/SHT") == ".*.\n*..\n..*");
  CHECK_REFUSED("takes 6 hex digits", parse_rule("R2,C2,S,B1,N@F"));
  CHECK_REFUSED("come to only 2", parse_rule("R1,C2,S3,B1,NW900010001"));
}

TEST_CASE("weights count the cell itself, may be negative, and may differ by state") {
  const auto after = [](const std::string& rule, const std::map<point<2>, any_state>& drawn) {
    const setting where = parse_setting({"box:3x3", "", rule});
    return (world(space<point<2>>(where.topology), drawn) | evolve(where.rule))({1, 1});
  };
  CHECK(after("R1,C2,S6,B,NW100050000", {{{0, 0}, 1}, {{1, 1}, 1}}) == 1);
  CHECK(after("R1,C2,S,B2,NW390000000", {{{0, 0}, 1}, {{1, 0}, 1}}) == 1);
  CHECK(after("R1,C2,S,B1,NW390000000", {{{1, 0}, 1}}) == 0);
  CHECK(after("R1,C3,S,B6,NW300000000,012", {{{0, 0}, 2}}) == 1);
  CHECK(after("R1,C2,S,B3,NG", {{{0, 0}, 1}, {{1, 0}, 1}}) == 1);
}

TEST_CASE("isotropic letters on hexagons") {
  const auto births = [](const std::string& rule, const std::vector<point<2>>& drawn) {
    return (world(infinite<2>(hexagonal), drawn) | evolve(parse_rule(rule)))({0, 0});
  };
  const std::map<std::string, std::vector<point<2>>> examples{{"2o", {{0, -1}, {1, 0}}},
                                                              {"2m", {{0, -1}, {1, 1}}},
                                                              {"2p", {{0, -1}, {0, 1}}},
                                                              {"3o", {{0, -1}, {1, 0}, {1, 1}}},
                                                              {"3m", {{0, -1}, {1, 0}, {0, 1}}},
                                                              {"3p", {{0, -1}, {1, 1}, {-1, 0}}},
                                                              {"4o", {{1, 1}, {0, 1}, {-1, 0}, {-1, -1}}},
                                                              {"4p", {{1, 0}, {1, 1}, {-1, 0}, {-1, -1}}}};
  for (const auto& [asked, unused] : examples) {
    for (const auto& [given, drawn] : examples) CHECK(births("B" + asked + "/SH", drawn) == (asked == given));
  }
  CHECK(births("B2-o/SH", examples.at("2p")));
  CHECK_REFUSED("takes the letters mop", parse_rule("B2a/SH"));
}

TEST_CASE("each of these agrees with the reference, and resumes from a file") {
  for (const std::string rule : {"B36/S23History", "LifeSuper", "B2/S34HInvestigator", "R2,C3,S2-5,B3-4,N*",
                                 "R2,C2,S5-9,B6-8,NL", "R2,C2,S20-40,B25-33,NG", "R1,C3,S1-4,B2-3,NW1A1202191,012",
                                 "R1,C2,S1-2,B2,NW110902101L", "B2o/S2m34H", "B2/S12LI", "B34/S23LV", "B1/S1HT"}) {
    for (const std::string topology : {"infinite", "torus:14x14", "box:14x16"}) {
      INFO(rule, " on ", topology);
      const setting where = parse_setting({topology, "", rule});
      const any_world start = drawn_at_random(where, 2);
      const any_world wanted = start | evolve(where.rule, 4, {.engine = engine::reference});
      CHECK((start | evolve(where.rule, 4)) == wanted);
      std::ostringstream out;
      write_document(out, {start, where.rule}, file_format::rle);
      const document resumed = parse_document(out.str());
      CHECK(display(resumed.world | evolve(resumed.rule, 4)) == display(wanted));
    }
  }
}
