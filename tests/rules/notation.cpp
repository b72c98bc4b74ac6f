#include "support/checks.hpp"

#include <topolife/testing.hpp>

namespace {

any_world stepped(const notation& words) {
  const setting where = parse_setting(words);
  return any_world(where.topology, soup(0.4, 3)) | evolve(where.rule, 3);
}

}  // namespace

TEST_CASE("the counting families") {
  CHECK(rules::classic(2, 3, 3).name() == "B3/S23");
  CHECK(rules::scaled(1).name() == "B2/S1");
  CHECK(rules::scaled(2) == rules::conway);
  CHECK(rules::scaled(4).name() == "B9..15/S8..15");
  CHECK(rules::scaled(3, {.fewest_to_stay = 9, .most_to_be_born = 6}).name() == "B56/S9");
  CHECK(rules::life_like({13}, rules::between(4, 17) | rules::counts{2}).name() == "B13..13/S2,4..17");
  CHECK(any_rule(rules::by_default).on(box({2, 2, 2})).name() == "B567/S4567");
  CHECK(any_rule(rules::by_default).on(box({2, 2, 2}, von_neumann)).name() == "B3/S23");

  const rules::decaying brain({{2}, {}}, 3);
  CHECK(std::vector{brain(0, 2), brain(1, 2), brain(2, 2)} == std::vector<any_state>{1, 2, 0});
  CHECK(testing::engines_agree(geodesic(2), {.rule = rules::decaying({{2}, {3}}, 256), .trials = 10}));
}

TEST_CASE("every spelling has one canonical string") {
  const std::vector<std::vector<const char*>> spellings{
      {"B3/S23", "b3s23", "S23/B3", "s23b3", "B3/23", "23/B3", "23/3", "B33/S32", "Life", "conway", "B3/S2..3", "2333",
       "R1,C2,S2-3,B3", "1,3,3,3,4", "R1,C0,M1,S3..4,B3..3,NM"},
      {"B2/S", "/2", "B2", "seeds"},
      {"B3678/S34678", "Day and Night", "day-and-night"},
      {"B2/S34H", "34/2h"},
      {"B45/S3,10L", "B45/S3XL"},
      {"345/2/4", "B2/S345/4", "B2/S345/C4", "g4b2s345"},
      {"B2-a/S12", "b2-as12", "12/2-a", "B2-a_S12", "B2cekin/S12"},
      {"B3/S2-i34q", "tlife"},
      {"R5,C0,M0,S33..57,B34..45,NM", "bosco", "5,34,45,34,58", "R5,C2,S33-57,B34-45", "r5b34t45s34t58"},
      {"R2,C3,S6-9,12,B7,NC"},
      {"3D5..7/6", "5-7/6/2/M"},
      {"3D4,5/5E"},
      {"4/4/5/N", "4/4/5/VN"},
      {"W30", "w30"},
      {"MAPAAD//w", "MAPAAD//w=="},
      {"WireWorld", "wireworld"}};
  for (const std::vector<const char*>& same : spellings) {
    for (const std::string text : same) CHECK_MESSAGE(parse_rule(text).name() == same.front(), text);
  }
}

TEST_CASE("a string that cannot apply says why") {
  CHECK_REFUSED("count 7, but a cell here has only 6", parse_setting({.rule = "B7/S34H"}));
  CHECK_REFUSED("takes the letters mop", parse_rule("B2a/S34H"));
  CHECK_REFUSED("for moore neighbours", parse_setting({.neighbours = "hex", .rule = "tlife"}));
  CHECK_REFUSED("takes the letters", parse_rule("B1k/S"));
  CHECK_REFUSED("\"Unheard-Of\": it is neither", parse_rule("Unheard-Of"));
  CHECK_REFUSED("3 dimensions", parse_setting({.topology = "torus:8x8", .rule = "3D4/4"}));
  CHECK_REFUSED("at most 500", parse_rule("R501,C0,M0,S1..2,B1..2,NM"));
  CHECK_REFUSED("256 states", parse_rule("2/3/257"));
  CHECK_REFUSED("runs backward", parse_rule("B5..3/S"));
  CHECK_REFUSED("torus", parse_topology("tours:8x8"));
  CHECK_REFUSED("0x8", parse_topology("torus:0x8"));
  CHECK_REFUSED("size of zero", parse_topology(":K10*,0"));
  CHECK_REFUSED("one size", parse_topology(":S10,10"));
}

TEST_CASE("every family runs on the dense engine, and survives its own string") {
  CHECK(testing::for_all(
      [] {
        const soup coin(0.4, *rc::gen::arbitrary<std::uint64_t>());
        const int states = *rc::gen::element(2, 2, 3, 40);
        std::vector<int> born;
        std::vector<int> stay;
        for (int count = 0; count <= 26; ++count) (coin(count) ? born : stay).push_back(count);
        const rules::life_like counting(born, stay);
        const auto letters = [&coin](int list) {
          std::string text = "4";
          for (const char letter : std::string_view("cekainyqjrtwz"))
            text += coin(std::pair(list, letter)) ? std::string{letter} : "";
          return text + "23-a";
        };
        using shape = rules::map_rule::shape;
        const std::vector<std::pair<any_space, any_rule>> cases{
            {torus({6, 6}, triangular), rules::decaying(counting, states)},
            {torus({4, 3, 5}), rules::decaying(counting, states)},
            {box({4, 3, 2, 2}, von_neumann), counting},
            {box({9, 9}, circular(3)), rules::larger_than_life(circular(3), counting, states)},
            {box({9, 9}), rules::isotropic(letters(0), letters(1), states)},
            {klein({9, 9}), rules::map_rule(shape::moore, coin, states)},
            {box({9, 9}, hexagonal), rules::map_rule(shape::hexagonal, coin, states)},
            {box({9, 9}, von_neumann), rules::map_rule(shape::von_neumann, coin, states)},
            {box({20}), rules::wolfram(*rc::gen::inRange(0, 256))},
            {sphere(7), rules::life_history}};
        for (const auto& [where, rule] : cases) {
          const notation words = notation_of(where, rule);
          const setting again = parse_setting(words);
          RC_ASSERT(notation_of(again.topology, again.rule) == words);
          RC_ASSERT(again.topology.lattice() == where.lattice());
          RC_ASSERT(last_engine(stepped(words)) == engine::dense);
          RC_ASSERT(stepped(words) ==
                    (any_world(where, soup(0.4, 3)) | evolve(rule, 3, {.engine = engine::reference})));
        }
      },
      {.trials = 25}));
}

TEST_CASE("known results") {
  CHECK(notation_of(infinite<2>(), rules::wolfram(30)).topology == "infinite:2d");
  CHECK(display(world(infinite<1>(), {0}) | evolve(rules::wolfram(30), 3)) == "** ****");
  CHECK(display(world(infinite<2>(), {{0, 0}}) | evolve(rules::wolfram(90), 2)) == "  *  \n * * \n*   *");
  const auto births = [](const char* letters) {
    return display(world(infinite<2>(), {{0, 0}, {1, 0}}) | evolve(rules::isotropic(letters, "")));
  };
  CHECK(births("2a") == "**\n  \n**");
  CHECK(births("2-a").empty());
  CHECK(births("1e") == "*  *");
  CHECK(display(parse_document("x = 4, y = 1, rule = WireWorld\nBA2C!").world | evolve(rules::wireworld)) == "32*3");
  CHECK(display(parse_document("x = 3, y = 1, rule = LifeHistory\nACA!").world | evolve(rules::life_history)) ==
        " * \n232\n * ");
}

TEST_CASE("every example in the catalogues works") {
  for (const catalogue_entry& entry : rule_families())
    CHECK_NOTHROW(parse_rule(entry.example.substr(0, entry.example.find(':'))));
  for (const catalogue_entry& entry : named_rules())
    CHECK(parse_rule(entry.name).name() == parse_rule(entry.example).name());
  for (const catalogue_entry& entry : named_topologies()) {
    if (entry.example.ends_with("FILE")) continue;
    const std::string name = entry.name == "boy" ? "projective:30x20" : std::string(entry.example);
    CHECK(notation_of(parse_topology(entry.example), rules::conway).topology == name);
  }
  for (const catalogue_entry& entry : named_patterns()) CHECK(population(open_named(entry.name).world) >= 3);
}
