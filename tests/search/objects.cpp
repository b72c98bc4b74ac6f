#include "support/checks.hpp"

#include <topolife/search.hpp>

#include <set>

namespace {

using tally = std::map<std::string, int>;

tally codes_of(const std::vector<search::object>& objects) {
  tally codes;
  for (const search::object& one : objects) ++codes[one.code];
  return codes;
}

tally in_life(const std::string& text, const notation& words = {}) {
  const document opened = parse_document(text, words);
  return codes_of(search::objects(opened.world, opened.rule));
}

const auto bare_plane = [](point<2> p) {
  std::vector<point<2>> around;
  for (coordinate k = 0; k < 9; ++k) {
    if (k != 4) around.push_back(p + point{(k % 3) - 1, (k / 3) - 1});
  }
  return around;
};

}  // namespace

TEST_CASE("an apgcode reads back as the object that it names") {
  for (const std::string code :
       {"xs4_33", "xp2_7", "xq4_153", "xq4_6frc", "xq4_27dee6", "xq4_27deee6", "xp2_318c", "xs6_39c", "xs12_g8o653z11",
        "xs14_g88m952z121", "xp15_4r4z4r4", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"}) {
    const document opened = parse_document(code);
    for (const int steps : {0, 1, 2, 7}) {
      const any_world later = opened.world | evolve(opened.rule, steps) | turned(steps) | moved({steps, -40});
      CHECK_MESSAGE((codes_of(search::objects(later, opened.rule)) == tally{{code, 1}}), code, " after ", steps);
    }
  }
}

TEST_CASE("objects are the least parts that stand by themselves") {
  CHECK(in_life("2ob2o$2ob2o!") == tally{{"xs4_33", 2}});
  CHECK(in_life("2b3o2$o5bo$o5bo$o5bo2$2b3o!") == tally{{"xp2_7", 4}});
  const tally shuttle = in_life("9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!");
  CHECK((shuttle.size() == 1 && shuttle.begin()->first.starts_with("xp30_")));
  CHECK_REFUSED("not only objects", in_life("bo$2bo$3o20$22b2o$22b2o!"));
}

TEST_CASE("an oscillator whose population more than doubles has its code from the plane, in each phase on a torus") {
  const document opened = parse_document("4b2o$5b2o$bo2b2o$o!", {.topology = "torus:20x20", .rule = "B36/S125"});
  for (int steps = 0; steps < 14; ++steps) {
    CHECK(codes_of(search::objects(opened.world | evolve(opened.rule, steps), opened.rule)) ==
          tally{{"xp14_0h51z1", 1}});
  }
}

TEST_CASE("a world settles at the first generation from which it is only objects") {
  const auto ash_of = [](const char* name, const search::settling_limits& limits = {}) {
    const document opened = open_named(name);
    return search::settle(opened.world, opened.rule, limits);
  };
  const auto ash = ash_of("r-pentomino");
  REQUIRE(ash);
  CHECK(ash->generation == 1103);
  CHECK(codes_of(ash->objects) == tally{{"xs4_33", 8},
                                        {"xq4_153", 6},
                                        {"xs6_696", 4},
                                        {"xp2_7", 4},
                                        {"xs5_253", 1},
                                        {"xs7_2596", 1},
                                        {"xs6_356", 1}});
  CHECK(ash_of("diehard")->generation == 130);
  CHECK(ash_of("glider")->objects.at(0).shift == any_point{1, 1});
  CHECK(!ash_of("r-pentomino", {.generations = 1000}));
  CHECK(!ash_of("gun", {.generations = 2000}));
  CHECK(!search::settle(world(hyperbolic(7, 3), {hyperbolic(7, 3).origin().value()}), parse_rule("B1/S"),
                        {.population = 1000}));
  CHECK_REFUSED("empty space", search::settle(world(infinite<2>(), glider()), parse_rule("B0/S")));
  CHECK_REFUSED("at random", search::settle(world(infinite<2>(), glider()), rules::asynchronous(rules::conway, 0.5)));
}

TEST_CASE("on a glued grid an object has its name from the plane, unless it goes right round or leans on an edge") {
  const auto across_seam = world(klein({12, 10}), glider({4, 4})) | evolve(rules::conway, 18);
  CHECK(codes_of(search::objects(across_seam, rules::conway)) == tally{{"xq4_153", 1}});
  const auto ring = [](coordinate y) { return world(torus({9, 9}), [y](point<2> p) { return p[1] == y; }); };
  const any_rule lines = parse_rule("B/S2");
  CHECK(codes_of(search::objects(ring(0), lines)) == codes_of(search::objects(ring(4) | turned(1), lines)));
  CHECK(search::objects(ring(0), lines).at(0).code.starts_with("xs9_G"));
  // A glider in a box is no object, since it meets the wall.
  CHECK(codes_of(search::settle(world(box({12, 12}), glider()), rules::conway)->objects) == tally{{"xs4_33", 1}});
}

TEST_CASE("with no lattice, the graph around an object names it") {
  const auto two = search::objects(world(bare_plane, picture({".*.......***", "..*........*", "***.......*."})),
                                   rules::conway, {200});
  REQUIRE(two.size() == 2);
  CHECK((two[0].code == two[1].code && two[0].moves && two[0].period == 4));

  // Each apgcode goes with one such name, and each name with one apgcode.
  std::map<std::string, std::set<std::string>> names_of_code;
  std::set<std::string> names;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const auto ash = search::settle(search::soup_of(infinite<2>(), {.side = 7}, seed), rules::conway).value();
    for (const search::object& one : std::span(ash.objects).first(std::min<std::size_t>(ash.objects.size(), 8))) {
      const std::string name =
          search::objects(as<point<2>, bool>(one.world) | onto(bare_plane), rules::conway, {200}).at(0).code;
      names_of_code[one.code].insert(name);
      names.insert(name);
    }
  }
  CHECK(names.size() > 3);
  CHECK(names.size() == names_of_code.size());
  for (const auto& [code, own] : names_of_code) CHECK_MESSAGE(own.size() == 1, code);
}

TEST_CASE("on an endless topology, ships are followed for the whole of the limit") {
  const std::vector<point<2>> block{{400, 400}, {401, 400}, {400, 401}, {401, 401}};
  const auto doomed = world(infinite<2>(), glider()).with(block, true);
  const search::settlement wanted = search::settle(doomed, rules::conway).value();
  const search::settlement found = search::settle(doomed | onto(bare_plane), rules::conway, {3000}).value();
  CHECK(wanted.generation > 1500);
  CHECK(found.generation == wanted.generation);
  CHECK(found.objects.size() == wanted.objects.size());
  CHECK_REFUSED("not only objects", search::objects(doomed | onto(bare_plane), rules::conway));

  // It becomes a block at a wall, whether that is in a function or is the edge of a strip.
  const auto walled = restricted(infinite<2>(), [](point<2> p) { return p[0] < 600; });
  for (const space<point<2>>& where : {space<point<2>>(walled), box({600, unbounded})}) {
    const search::settlement ash = search::settle(world(where, glider()), rules::conway, {4000}).value();
    CHECK(ash.generation > 2000);
    CHECK((ash.objects.size() == 1 && !ash.objects[0].moves));
    CHECK(search::settle(world(where, glider()), rules::conway, {500}).value().generation == 0);
  }
}

TEST_CASE("on a tube, a ship's course is known, and so is a meeting that lies past the limit") {
  const space<point<2>> tube = torus({unbounded, 20});
  int collisions = 0;
  for (coordinate y = 0; y < 19; y += 3) {
    const std::vector<point<2>> block{{400, y}, {401, y}, {400, y + 1}, {401, y + 1}};
    const auto start = world(tube, glider()).with(block, true);
    const auto later = start | evolve(rules::conway, 2000);
    const bool has_missed = population(later) == 9 && later(block[0]) && bounds(later)->max[0] > 450;
    collisions += has_missed ? 0 : 1;
    CHECK(search::settle(start, rules::conway, {200}).has_value() == has_missed);
  }
  CHECK((collisions > 0 && collisions < 7));

  // This one goes right round the tube, and is back in its own shape before it has left its place.
  const auto ring = picture(
      {"....**.***", "....**.***", "***....***", ".***...***", ".......***", ".......***", ".***...***", "***....***"});
  CHECK(search::objects(world(torus({unbounded, 8}), ring), rules::conway).at(0).code == "xq8_G1k1ukhm24e3du0q4");
}

TEST_CASE("a ship misses a block that is very far off just when it misses a near one") {
  for (const space<point<2>>& where : {space<point<2>>(infinite<2>()), torus({unbounded, 20})}) {
    int misses = 0;
    for (coordinate y = 0; y < 19; ++y) {
      const auto with_block = [&](coordinate x) {
        const coordinate top = where.lattice()->axes()[1].length == 0 ? x + y - 9 : y;
        const std::vector<point<2>> block{{x, top}, {x + 1, top}, {x, top + 1}, {x + 1, top + 1}};
        return world(where, glider()).with(block, true);
      };
      const auto near = with_block(100);
      const auto glider_alone = world(where, glider()) | evolve(rules::conway, 600);
      const auto block_alone = combine(near, world(where, glider()), std::not_equal_to{});
      const bool has_missed = (near | evolve(rules::conway, 600)) == overlay(glider_alone, block_alone);
      misses += has_missed ? 1 : 0;
      CHECK(search::settle(with_block(1'000'000'000'100), rules::conway, {100}).has_value() == has_missed);
    }
    CHECK((misses > 0 && misses < 19));
  }
}

TEST_CASE("an object keeps its name wherever it is put, and objects of one name behave alike") {
  for (const notation& words : {notation{"", "hex", "B2/S34"},
                                {"", "triangle", "B45/S34"},
                                {"", "kagome:corners", "B3/S23"},
                                {"", "cairo:corners", "B3/S23"},
                                {"infinite:3d", "", "B5/S45"},
                                {"", "", "B3/S23/3"},
                                {"", "", "B3/S2-i34q"}}) {
    INFO(words.neighbours, " ", words.rule);
    const setting where = parse_setting(words);
    const auto found =
        search::census(where.topology, where.rule, {.density = 0.4, .side = 8, .soups = 24, .limits = {600, 1500}});
    const stencil& shape = where.topology.lattice()->stencil();
    const bool is_flat = words.topology.empty();
    CHECK(!found.kinds.empty());
    for (const search::kind& kind : found.kinds) {
      const search::object& one = kind.example;
      if (one.code.starts_with("yl")) continue;
      const any_point away = is_flat ? any_point{3 * shape.period(0), -shape.period(1)} : any_point{1, 2, 3};
      const any_world placed =
          (is_flat ? one.world | turned(1) : one.world | turned(1, 0, 2)) | evolve(where.rule, 3) | moved(away);
      CHECK(codes_of(search::objects(placed, where.rule)) == tally{{one.code, 1}});
      if (is_flat && where.rule.states() == 2) {
        const auto again = search::objects(parse_document(one.code, words).world, where.rule);
        CHECK((again.size() == 1 && again[0].code == one.code && again[0].period == one.period));
      }
    }
  }
}

TEST_CASE("a rule that lacks a symmetry tells orientations apart") {
  // Any cell drifts east; but one with a cell to its south stays, and so does that one.
  const auto drift = [](bool alive, neighbourhood<bool> around) {
    const bool is_paired = around.at({0, 1}) || around.at({0, -1});
    return alive && is_paired ? true : around.at({-1, 0}) && !around.at({-1, 1}) && !around.at({-1, -1});
  };
  const auto code_of = [&](const std::vector<point<2>>& cells) {
    return search::objects(world(infinite<2>(), cells), drift).at(0).code;
  };
  CHECK(code_of({{0, 0}, {0, 1}}) == "xs2_3");
  CHECK(code_of({{0, 0}}) == "xq1_1");
  const auto balls = search::objects(world(infinite<2>(), {{0, 0}, {41, 1}}), parse_rule("billiard-balls"));
  CHECK((balls.size() == 2 && balls[0].code == balls[1].code && balls[0].moves));
}

namespace {

/// A triangle, with so many leaves on its corner 0.
space<int> triangle_with_leaves(int leaves) {
  std::vector<std::pair<int, int>> edges{{0, 1}, {1, 2}, {2, 0}};
  for (int leaf = 3; leaf < 3 + leaves; ++leaf) edges.emplace_back(0, leaf);
  return graph(edges);
}

std::string code_of_triangle(int leaves) {
  return search::objects(world(triangle_with_leaves(leaves), {0, 1, 2}), rules::conway).at(0).code;
}

}  // namespace

TEST_CASE("a G code is what it was when it was released") {
  CHECK(code_of_triangle(0) == "xs3_Gko06n7qrfsp5g3mn");
  CHECK(code_of_triangle(129) == "xs3_Gbna2ps1tafkjhfa2");
  CHECK(code_of_triangle(130) == "xs3_G4ghmksf3ltmh83h7");
  const auto found = search::census(hyperbolic(7, 3), parse_rule("B2/S34"), {.side = 6, .soups = 20, .limits = {1000}});
  std::set<std::string> codes;
  for (const search::kind& one : found.kinds) codes.insert(one.example.code);
  CHECK(codes.contains("xp2_G0e93r16mb63o1bcu"));
  CHECK(codes.contains("xq4_G01ooijpvgqo28jq7"));
}

TEST_CASE("any number of twins are named at once, dead or alive") {
  CHECK(code_of_triangle(100'000) != code_of_triangle(100'001));
  const auto all_alive = [](int leaves) {
    return search::objects(world(triangle_with_leaves(leaves), soup(1)), [](bool alive, int) { return alive; });
  };
  CHECK(all_alive(20'000).at(0).code.starts_with("xs20003_G"));
  CHECK(all_alive(300).at(0).code.substr(6) != all_alive(301).at(0).code.substr(6));
}

TEST_CASE("an object with too many other symmetries is refused") {
  std::vector<std::pair<int, int>> spokes;
  for (int tip = 1; tip < 3000; tip += 2) spokes.insert(spokes.end(), {{0, tip}, {tip, tip + 1}});
  CHECK_REFUSED("change places", search::objects(world(graph(spokes), soup(1)), [](bool alive, int) { return alive; }));
}
