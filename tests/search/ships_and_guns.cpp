#include "support/random_worlds.hpp"

#include <topolife/search.hpp>

#include <map>

namespace {

using code_counts = std::map<std::string, std::int64_t>;

code_counts counts_of(const search::census_result& found) {
  code_counts counts;
  for (const search::kind& one : found.kinds) counts[one.example.code] = one.count;
  return counts;
}

}  // namespace

TEST_CASE("with its ships taken out, a soup leaves what it does when it is simply run") {
  const std::vector<std::pair<notation, coordinate>> settings{{{"infinite", "", "life"}, 16},
                                                              {{"infinite", "", "B36/S245"}, 12},
                                                              {{"infinite", "", "B3-q4z5y/S234k5j"}, 8},
                                                              {{"infinite", "", "B2o/S2m34H"}, 12},
                                                              {{"infinite", "", "3457/357/5"}, 10},
                                                              {{"infinite", "triangle", "B4/S456"}, 10},
                                                              {{"infinite:3d", "", "B5/S4,5"}, 5},
                                                              {{"torus:infx20", "", "life"}, 16},
                                                              {{"box:24xinf", "", "life"}, 16},
                                                              {{"torus:infx200", "", "life"}, 10},
                                                              {{"box:200xinf", "", "life"}, 10},
                                                              {{"infinite:1d", "moore:2", "B2,4/S1,3"}, 16}};
  std::int64_t ships = 0;
  for (const auto& [words, side] : settings) {
    CAPTURE(words.rule);
    const setting where = parse_setting(words);
    search::soup_options options{.side = side, .soups = 40, .limits = {.generations = 3000, .population = 2000}};
    std::vector<search::soup_result> each;
    options.each = [&each](std::uint64_t /*seed*/, const search::soup_result& left) { each.push_back(left); };
    search::census(where.topology, where.rule, options);
    for (std::uint64_t seed = 0; seed < each.size(); ++seed) {
      if (!each[seed] || (!each[seed]->empty() && each[seed]->rbegin()->first.starts_with("yl"))) continue;
      code_counts plain;
      const any_world late = search::soup_of(where.topology, options, seed) | evolve(where.rule, 3600);
      for (const search::object& one : search::objects(late, where.rule)) {
        ++plain[one.code];
        ships += one.moves ? 1 : 0;
      }
      CHECK(plain == *each[seed]);
    }
  }
  CHECK(ships > 40);
}

TEST_CASE("a ship that has been taken out is put back when something catches up with it") {
  const auto light_ship = [](point<2> corner) {
    return world(infinite<2>(), picture({"*..*.", "....*", "*...*", ".****"})) | moved(corner);
  };
  int collisions = 0;
  for (coordinate y = 290; y < 310; ++y) {
    const any_world start = overlay(world(infinite<2>(), glider({0, 0})), light_ship({-300, y}));
    const search::settlement found = search::settle(start, rules::conway).value();
    collisions += found.generation > 1000 ? 1 : 0;
    any_world together(infinite<2>());
    for (const search::object& one : found.objects)
      together = overlay(together, one.world | evolve(rules::conway, 4000));
    CHECK(together == (start | evolve(rules::conway, found.generation + 4000)));
  }
  CHECK(collisions > 5);
}

TEST_CASE("in three dimensions, a ship that has been taken out is put back as it nears a block") {
  // Under this rule, two layers of a glider or a block do as they would in Life.
  const auto rule = parse_setting({"infinite:3d", "", "B6/S5,6,7"}).rule;
  int collisions = 0;
  for (coordinate y = 190; y < 210; y += 2) {
    const std::vector<point<2>> block{{200, y}, {201, y}, {200, y + 1}, {201, y + 1}};
    std::vector<point<3>> cells;
    for (const point<2> p : live_cells(world(infinite<2>(), glider()).with(block, true)))
      cells.insert(cells.end(), {{p[0], p[1], 0}, {p[0], p[1], 1}});
    const any_world start = world(infinite<3>(), cells);
    const search::settlement found = search::settle(start, rule).value();
    collisions += found.generation > 700 ? 1 : 0;
    any_world together(infinite<3>());
    for (const search::object& one : found.objects) together = overlay(together, one.world | evolve(rule, 1000));
    CHECK(together == (start | evolve(rule, found.generation + 1000)));
  }
  CHECK((collisions > 0 && collisions < 10));
}

TEST_CASE("a switch engine has Catagolue's code, and the rest of its soup is counted") {
  const search::census_result found =
      search::census(infinite<2>(), rules::conway, {.soups = 1, .seed = 796, .prefix = "topolife"});
  const code_counts counts = counts_of(found);
  CHECK(found.unsettled.empty());
  CHECK(counts.at("yl144_1_16_afb5f3db909e60548f086e22ee3353ac") == 1);
  CHECK(counts.at("xp2_7") == 26);

  const any_world engine =
      std::ranges::find(found.kinds, 144, [](const auto& one) { return one.example.period; })->example.world;
  const auto cells_after = [&engine](std::int64_t steps) { return population(engine | evolve(rules::conway, steps)); };
  CHECK(cells_after(28'800 + 288) - cells_after(28'800) == 32);
}

TEST_CASE("a gun is named, and so is what lies beside it") {
  // A soup of one cell, with a map that goes round all of these.
  std::vector<point<2>> cells{{-9, -9}, {-9, -8}, {-9, -7}};
  for (const any_cell& cell : live_cells(open_named("gun").world)) cells.push_back(cell.get<point<2>>());
  const auto next_cell = [&cells](const any_cell& cell) -> any_cell {
    const auto place = std::ranges::find(cells, cell.get<point<2>>() + cells.front());
    return (place + 1 == cells.end() ? cells.front() : place[1]) - cells.front();
  };
  const code_counts counts = counts_of(search::census(
      infinite<2>(), rules::conway, {.density = 1, .side = 1, .soups = 1, .invariant_under = {next_cell}}));
  CHECK(counts.at("xp2_7") == 1);
  CHECK(counts.rbegin()->first.starts_with("yl30_1_5_"));
}

TEST_CASE("each of Catagolue's symmetries has the turns and mirrors that its name says") {
  const auto at_origin = [](const any_world& w) { return w | moved(-bounds(w).value().min); };
  const std::map<std::string, int> orders{{"C1", 1},    {"C2_1", 2},  {"C2_2", 2},  {"C2_4", 2},  {"C4_1", 4},
                                          {"C4_4", 4},  {"D2_+1", 2}, {"D2_+2", 2}, {"D2_x", 2},  {"D4_+1", 4},
                                          {"D4_+2", 4}, {"D4_+4", 4}, {"D4_x1", 4}, {"D4_x4", 4}, {"D8_1", 8},
                                          {"D8_4", 8},  {"8x32", 1},  {"iC2_4", 2}};
  const auto soup_with = [](const std::string& name) {
    return search::soup_of(infinite<2>(), {.prefix = "topolife", .symmetry = name}, 0);
  };
  for (const auto& [name, order] : orders) {
    CAPTURE(name);
    const any_world start = at_origin(soup_with(name));
    int kept = 0;
    for (int turns = 0; turns < 4; ++turns) {
      for (const any_world& w : {start, start | mirrored(0)}) kept += at_origin(w | turned(turns)) == start ? 1 : 0;
    }
    CHECK(kept == order);
  }
  CHECK(bounds(soup_with("C2_2")) == any_region{point{-16, -15}, point{15, 15}});
  CHECK(population(soup_with("iC1")) == 4 * 123);
  CHECK(bounds(soup_with("4x64")).value().max[1] == 3);
  CHECK_REFUSED("there is no symmetry", soup_with("C3"));
  CHECK_REFUSED("there is no symmetry", soup_with("ii"));
  const scoped_budget little(32 << 20);
  CHECK_REFUSED("the soup would take", search::soup_of(infinite<2>(), {.side = 100, .symmetry = "iiiiD8_1"}, 0));
  CHECK_REFUSED("infinite plane", search::census(torus({40, 40}), rules::conway, {.symmetry = "C2_1"}));
}

TEST_CASE("a soup may be the same under any maps of cells") {
  const auto rotate_axes = [](const any_cell& cell) -> any_cell {
    const auto [x, y, z] = cell.get<point<3>>();
    return point{y, z, x};
  };
  const any_world cube = search::soup_of(infinite<3>(), {.side = 6, .invariant_under = {rotate_axes}}, 1);
  CHECK((population(cube) > 70 && population(cube) < 146));
  for (const any_cell& cell : live_cells(cube)) CHECK(cube(rotate_axes(cell)) == 1);

  const auto squash = [](const any_cell& /*cell*/) -> any_cell { return point{0, 0}; };
  const auto slide = [](const any_cell& cell) -> any_cell { return cell.get<point<2>>() + point{1, 0}; };
  CHECK_REFUSED("one to one", search::soup_of(infinite<2>(), {.invariant_under = {squash}}, 0));
  CHECK_REFUSED("more than 2^16", search::soup_of(infinite<2>(), {.invariant_under = {slide}}, 0));
  CHECK_REFUSED("not in the topology", search::soup_of(box({4, 4}), {.invariant_under = {slide}}, 0));
}

TEST_CASE("a cluster of very many islands is split as a small one is") {
  const auto blocks = [](point<2> p) { return p[0] % 3 != 2 && p[0] < 150 && p[1] < 2; };
  const any_world field = world(box({190, 20}), blocks) | moved(point{10, 10});
  for (const any_space& where : {any_space(infinite<2>()), any_space(torus({200, 200}))}) {
    const std::vector<search::object> found = search::objects(field | onto(where), rules::conway);
    CHECK(found.size() == 50);
    CHECK(std::ranges::count(found, "xs4_33", &search::object::code) == 50);
  }
}
