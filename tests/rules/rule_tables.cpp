// Golly's rule files. Every table here was written for these tests.
#include "support/checks.hpp"

#include <topolife/testing.hpp>

#include <fstream>
#include <random>
#include <sstream>

namespace {

rules::table_rule rule_in(const std::string& text) {
  std::istringstream in(text);
  return rules::read_rule(in);
}

std::string table_text(int states, const std::string& shape, const std::string& symmetry, const std::string& lines) {
  return "@RULE Trial\n@TABLE\nn_states:" + std::to_string(states) + "\nneighborhood:" + shape +
         "\nsymmetries:" + symmetry + "\n" + lines;
}

const std::map<std::string, std::vector<point<2>>> rings{
    {"vonNeumann", {{0, -1}, {1, 0}, {0, 1}, {-1, 0}}},
    {"Moore", {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}},
    {"hexagonal", {{0, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}}},
    {"oneDimensional", {{-1, 0}, {1, 0}}}};

/// The next state of a cell whose neighbours have these states, round the ring.
int answer_of(const rules::table_rule& rule, const std::string& shape, int centre, const std::vector<int>& ring) {
  std::map<point<2>, any_state> drawn{{{1, 1}, static_cast<any_state>(centre)}};
  for (std::size_t k = 0; k < ring.size(); ++k)
    drawn[point{1, 1} + rings.at(shape)[k]] = static_cast<any_state>(ring[k]);
  return (world(box({3, 3}, rule.neighbours()), drawn) | evolve(rule, 1, {.engine = engine::reference}))({1, 1});
}

/// Lines of a few fixed states among wild cards. Empty space stays empty.
std::string random_lines(std::mt19937& random, int states, std::size_t neighbours) {
  std::string lines;
  for (std::size_t k = 0; k <= neighbours; ++k) {
    lines += "var any" + std::to_string(k) + "={0";
    for (int state = 1; state < states; ++state) lines += "," + std::to_string(state);
    lines += "}\n";
  }
  const auto some_state = [&](int least) {
    return std::to_string(least + static_cast<int>(random() % static_cast<unsigned>(states - least)));
  };
  for (int line = 0; line < 3 * states; ++line) {
    const std::size_t live = random() % (neighbours + 1);
    for (std::size_t k = 0; k <= neighbours; ++k) {
      const bool is_given = k == live || random() % neighbours == 0;
      lines += (is_given ? some_state(k == live ? 1 : 0) : "any" + std::to_string(k)) + ",";
    }
    lines += some_state(0) + "\n";
  }
  return lines;
}

const std::string drift =
    table_text(3, "vonNeumann", "none", "0,0,0,0,1,1\n1,0,0,0,2,2\n200100\n") + "@COLORS\n0 0 0 0\n2 9 8 7 the tail\n";

}  // namespace

TEST_CASE("a variable's list may close with the wrong bracket, as in Golly") {
  const auto rule = rule_in(table_text(3, "vonNeumann", "none", "var a={1,2]\n0,a,0,0,0,1\n"));
  CHECK(answer_of(rule, "vonNeumann", 0, {2, 0, 0, 0}) == 1);
}

TEST_CASE("the first transition that matches wins, and with none a cell stays as it is") {
  const auto rule =
      rule_in(table_text(4, "vonNeumann", "none", "var a={1,2}\n0,a,0,0,0,3 # first\n0,1,0,0,0,2\n0 0 1 0 0 2 9\n"));
  CHECK(answer_of(rule, "vonNeumann", 0, {1, 0, 0, 0}) == 3);
  CHECK(answer_of(rule, "vonNeumann", 0, {0, 1, 0, 0}) == 2);
  CHECK(answer_of(rule, "vonNeumann", 2, {0, 0, 1, 0}) == 2);
}

TEST_CASE("a variable that is named twice has one value, and values are tried in their declared order") {
  for (const auto& [values, wanted] : {std::pair{"2,3", 2}, {"3,2", 3}}) {
    const auto rule = rule_in(table_text(4, "vonNeumann", "rotate4",
                                         std::string("var a={") + values + "}\nvar b={a}\n1,a,0,b,0,a\n0,a,a,0,0,1\n"));
    CHECK(answer_of(rule, "vonNeumann", 1, {2, 0, 3, 0}) == wanted);
    CHECK(answer_of(rule, "vonNeumann", 0, {0, 3, 3, 0}) == 1);
    CHECK(answer_of(rule, "vonNeumann", 0, {0, 2, 3, 0}) == 0);
  }
}

TEST_CASE("each symmetry has just its own images") {
  const std::vector<std::tuple<std::string, std::string, int>> counts{{"vonNeumann", "none", 1},
                                                                      {"vonNeumann", "rotate4", 4},
                                                                      {"vonNeumann", "rotate4reflect", 8},
                                                                      {"vonNeumann", "permute", 12},
                                                                      {"Moore", "rotate4", 4},
                                                                      {"Moore", "reflect_horizontal", 2},
                                                                      {"Moore", "rotate8", 8},
                                                                      {"Moore", "rotate4reflect", 8},
                                                                      {"Moore", "rotate8reflect", 16},
                                                                      {"Moore", "permute", 56},
                                                                      {"hexagonal", "rotate2", 2},
                                                                      {"hexagonal", "rotate3", 3},
                                                                      {"hexagonal", "rotate6", 6},
                                                                      {"hexagonal", "rotate6reflect", 12},
                                                                      {"oneDimensional", "reflect", 2}};
  for (const auto& [shape, symmetry, wanted] : counts) {
    const std::size_t size = rings.at(shape).size();
    const auto rule = rule_in(table_text(3, shape, symmetry, "012" + std::string(size - 2, '0') + "1\n"));
    int found = 0;
    for (std::size_t pair = 0; pair < size * size; ++pair) {
      std::vector<int> ring(size);
      ring[pair / size] = 1;
      ring[pair % size] = 2;
      found += answer_of(rule, shape, 0, ring);
    }
    CHECK_MESSAGE(found == wanted, shape, " ", symmetry);
  }
}

TEST_CASE("a tree is read from the north, the west, the east, the south and the centre") {
  // Each cell takes the state of the one to its west.
  const auto rule = rule_in(
      "num_states=2\nnum_neighbors=4\nnum_nodes=8\n1 0 0\n1 1 1\n2 0 0\n2 1 1\n# east\n3 2 2\n3 3 3\n4 4 5\n5 6 6\n");
  const auto plane = infinite<2>(rule.neighbours());
  CHECK((world(plane, glider()) | evolve(rule, 1000)) == world(plane, glider({1000, 0})));
}

TEST_CASE("tables agree with the reference on every engine and gluing") {
  std::mt19937 random(17);
  for (const auto& [shape, symmetry, states] : {std::tuple<std::string, std::string, int>{"vonNeumann", "rotate4", 9},
                                                {"Moore", "none", 3},
                                                {"Moore", "permute", 4},
                                                {"hexagonal", "rotate3", 5},
                                                {"oneDimensional", "reflect", 20},
                                                {"Moore", "rotate4", 2}}) {
    const auto rule =
        rule_in(table_text(states, shape, symmetry, random_lines(random, states, rings.at(shape).size())));
    std::map<point<2>, any_state> drawn;
    for (int count = 0; count < 60; ++count)
      drawn[{static_cast<coordinate>(random() % 11), static_cast<coordinate>(random() % 10)}] =
          static_cast<any_state>(random() % static_cast<unsigned>(states));
    const stencil around = shape == "hexagonal" ? moore : rule.neighbours();
    for (const space<point<2>>& where : {infinite<2>(around), box({11, 10}, around), klein({11, 10}, around),
                                         sphere(11, around), torus({11, 10}, moore(2))}) {
      const auto start = world(where, drawn);
      const auto wanted = start | evolve(rule, 7, {.engine = engine::reference});
      for (const engine which : {engine::automatic, engine::tiles, engine::sparse, engine::light_cone,
                                 where.is_finite() ? engine::dense : engine::hashlife,
                                 where.is_finite() ? engine::loop : engine::hashlife}) {
        INFO(shape, " ", symmetry, " on ", where.name(), " by ", to_string(which));
        CHECK(display(start | evolve(rule, 7, {.engine = which}), {{-7, -7}, {18, 18}}) ==
              display(wanted, {{-7, -7}, {18, 18}}));
      }
    }
  }
}

TEST_CASE("a table may bring empty space to life, and one of one dimension runs on a line") {
  const auto rule = rule_in(table_text(3, "oneDimensional", "none", "0002\n2220\n0101\n"));
  for (const any_space& where :
       {any_space(infinite<1>(rule.neighbours())), any_space(infinite<2>(rule.neighbours()))}) {
    const any_world start = any_world(where).with(any_cell(any_point::filled(where.lattice()->dimensions())), 1);
    const any_world end = start | evolve(rule, 37, {.engine = engine::hashlife});
    CHECK(background(end) == 2);
    CHECK(end == (start | evolve(rule, 37, {.engine = engine::reference})));
  }
  CHECK_REFUSED("not a neighbour here", rule_in(table_text(3, "Moore", "none", "")).on(torus({5, 5}, von_neumann)));
}

TEST_CASE("a table's colours, with Golly's for the states that it leaves out") {
  using rgb = std::array<std::uint8_t, 3>;
  CHECK(rule_in(drift).colours() == std::vector<rgb>{{0, 0, 0}, {255, 0, 0}, {9, 8, 7}});
  CHECK(rule_in(table_text(4, "Moore", "none", "@COLORS\n0 0 0 100 50 0\n")).colours()[2] == rgb{50, 25, 0});
  CHECK(rule_in(table_text(4, "Moore", "none", "")).colours().empty());
}

TEST_CASE("a fault in a rule file is refused with its line") {
  CHECK_REFUSED("line 6: a state should be from 0 to 2", rule_in(table_text(3, "vonNeumann", "none", "0,0,0,0,3,1\n")));
  CHECK_REFUSED("line 6: \"q\" is neither", rule_in(table_text(3, "vonNeumann", "none", "0,0,0,0,q,1\n")));
  CHECK_REFUSED("line 6: a transition has", rule_in(table_text(3, "vonNeumann", "none", "0,0,1\n")));
  CHECK_REFUSED("line 7: the result", rule_in(table_text(3, "vonNeumann", "none", "var a={1,2}\n0,0,0,0,1,a\n")));
  CHECK_REFUSED("line 5: the symmetries", rule_in(table_text(3, "vonNeumann", "rotate8", "")));
  CHECK_REFUSED("line 4: the neighborhood", rule_in(table_text(3, "triangular", "none", "")));
  CHECK_REFUSED("no @TABLE", rule_in("@RULE Pale\n@COLORS\n1 2 3 4\n"));
  CHECK_REFUSED("line 6: an earlier node",
                rule_in("@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 1\n"));
  CHECK_REFUSED("num_nodes is 5", rule_in("@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n"));
  const scoped_budget small(8 << 20);
  std::string wide = "var a={0";
  for (int state = 1; state < 200; ++state) wide += "," + std::to_string(state);
  CHECK_REFUSED("line 10", rule_in(table_text(200, "Moore", "none",
                                              wide + "}\nvar b={a}\nvar c={a}\nvar d={a}\n0,a,b,c,d,a,b,c,d,1\n")));
}

TEST_CASE("a name is looked for after the pattern, beside it and in the given folders, and nowhere else") {
  const scratch_folder folder;
  std::filesystem::create_directories(folder.path / "patterns");
  const auto write = [&](const std::string& name, const std::string& text) {
    std::ofstream(folder.path / name) << text;
    return folder.path / name;
  };
  const auto pattern_under = [&](const std::string& rule, const std::string& after = "") {
    return write("patterns/p.rle", "x = 2, y = 1, rule = " + rule + "\nBA!\n" + after);
  };
  write("Trial.rule", drift);
  CHECK_REFUSED("patterns", open_file(pattern_under("Trial")));
  CHECK(open_file(pattern_under("Trial"), {}, {.rule_folders = {folder.path}}).rule.states() == 3);
  CHECK_REFUSED("no rule files are opened",
                open_file(pattern_under("Trial"), {}, {.rule_folders = {folder.path}, .opens_named_files = false}));
  for (const std::string& name :
       {std::string("../Trial"), std::string("../Trial.rule"), (folder.path / "Trial.rule").string()})
    CHECK_REFUSED("cannot read the rule", open_file(pattern_under(name), {}, {}));
  CHECK(open_file(pattern_under("Other"), {.rule = folder.path / "Trial.rule"}, {}).rule.name() == "Trial");

  write("patterns/Trial.rule", table_text(4, "Moore", "none", ""));
  CHECK(open_file(pattern_under("Trial"), {}, {.rule_folders = {folder.path}}).rule.states() == 4);
  CHECK(open_file(pattern_under("Trial", drift), {}, {.opens_named_files = false}).rule.states() == 3);
  CHECK_REFUSED("is for \"Trial\"", open_file(pattern_under("Other", drift)));
  CHECK_REFUSED("built into Golly", parse_document("x = 1, y = 1, rule = JvN29\nA!", {}, {.opens_named_files = false}));
}

TEST_CASE("a saved world takes its table along") {
  const rules::table_rule table = rule_in(drift);
  for (const any_rule& rule : {any_rule(table), rules::asynchronous(table, 0.5, 3)}) {
    for (const file_format format : {file_format::rle, file_format::macrocell, file_format::coords}) {
      for (const stencil& around : {table.neighbours(), stencil(moore)}) {
        const document start{world(torus({9, 4}, around), std::map<point<2>, any_state>{{{0, 1}, 2}, {{1, 1}, 1}}),
                             rule};
        std::ostringstream out;
        write_document(out, start, format);
        const document resumed = parse_document(out.str(), {}, {.opens_named_files = false});
        CHECK(display(resumed.world | evolve(resumed.rule, 5)) == display(start.world | evolve(rule, 5)));
        CHECK(resumed.about.comments.empty());
        CHECK(colours_of(resumed.rule) == table.colours());
      }
    }
  }
}

TEST_CASE("a table that has one of our own names is used only by its path") {
  const scratch_folder folder;
  std::ofstream(folder.path / "Life.rule") << "@RULE Life\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n";
  std::ofstream(folder.path / "blinker.rle") << "x = 3, y = 1, rule = Life\n3o!\n";
  CHECK(open_file(folder.path / "blinker.rle", {}, {.rule_folders = {folder.path}}).rule.name() == "B3/S23");

  const document frozen = open_file(folder.path / "blinker.rle", {.rule = folder.path / "Life.rule"}, {});
  CHECK(parse_setting({.rule = "seeds|" + (folder.path / "Life.rule").string()}, {}).rule.name() == "B2/S|Life");
  save_file(folder.path / "frozen.rle", frozen);
  CHECK((frozen.world | evolve(open_file(folder.path / "frozen.rle").rule)) == frozen.world);
}
