// Uses every public signature that release 0.2.0 added, so that breaking one fails the build. It is never edited to
// suit a later release.
#include <topolife/core.hpp>
#include <topolife/pictures.hpp>
#include <topolife/readers.hpp>
#include <topolife/rules.hpp>
#include <topolife/search.hpp>
#include <topolife/testing.hpp>
#include <topolife/topologies.hpp>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <source_location>
#include <sstream>

using namespace topolife;
using namespace topolife::topologies;

namespace {

namespace fs = std::filesystem;

int failures = 0;

void expect(bool holds, std::source_location where = std::source_location::current()) {
  if (holds) return;
  std::cerr << "line " << where.line() << " fails\n";
  ++failures;
}

world<point<2>> glider() { return {infinite<2>(), picture({".*.", "..*", "***"})}; }

void worlds_from_worlds() {
  const world<point<2>> ship = glider();
  expect((ship | (evolve(rules::conway, 4) | moved(-1 * point{1, 1}))) == ship);
  expect((ship | turned(2)) == (ship | mirrored(0) | mirrored(1)));
  expect((ship | turned(1, 0, 1)) == (ship | turned(1)));
  expect((ship | carried([](point<2> p) { return p + point{5, 0}; })) == (ship | moved({5, 0})));
  expect(population(overlay(ship, ship | moved({9, 9}), ship) | cropped({{0, 0}, {2, 2}})) == 5);
  expect(population(combine(ship, ship, std::not_equal_to<bool>{})) == 0);
  expect(std::hash<world<point<2>>>{}(ship) == std::hash<world<point<2>>>{}(glider()));

  const auto grid = torus({4, 4});
  const world<point<2>, int> sevens = ship | onto(grid) | mapped([](bool alive) { return alive ? 7 : 0; });
  expect(population(sevens, 7) == 5 && histogram(sevens)[0] == 11);
  std::array<any_state, 16> bytes{};
  copy_states(sevens, bytes);
  expect(from_states(grid, bytes) == as<any_state>(sevens));
  copy_states(ship, bytes, {{0, 0}, {3, 3}});
  expect(from_states(infinite<2>(), bytes, {{0, 0}, {3, 3}}) == as<any_state>(ship));
}

void time_and_chance() {
  const auto timed = [](bool alive, int /*live*/, moment now) {
    return alive && now.generation() >= 0 && now.phase(2) < 2 && now.chance(1) && now.pick(1) == 0;
  };
  const auto start = glider() | onto(torus({8, 8}));
  const auto next = start | evolve(rules::conway);
  expect((start | evolve(seeded(timed, 7), 3)) == start);
  expect((start | evolve(rules::alternating(rules::conway, timed), 2)) == next);
  expect((start | evolve(rules::alternating(std::vector<any_rule>{rules::conway}))) == next);
  expect((start | evolve(rules::where([](point<2> p) { return p[0] < 8; }, rules::conway, timed))) == next);
  expect((start | evolve(rules::noisy(rules::asynchronous(rules::conway, 1, 3), 0, 4))) == next);
  expect((start | evolve(rules::noisy(rules::asynchronous(rules::conway, 0), 0))) == start);
  expect(rules::second_order(rules::conway).states() == 4);
  expect((start | evolve(rules::margolus({0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}))) == start);

  // The values of draws are a promise too.
  const auto coin = [](bool /*alive*/, int /*live*/, moment now) { return now.chance(0.5); };
  expect(population(world(torus({100, 100})) | evolve(seeded(coin, 1))) == 5045);
}

void shapes() {
  const stencil bricks =
      periodic(point{2, 1}, [](point<2> p) { return std::array{p + point{p[0] % 2 == 0 ? 1 : -1, 0}}; });
  expect(bricks.classes() == 2 && bricks.period(0) == 2 && bricks.repeats_after({2, 0}));
  expect(bricks.offsets_of_class(2, bricks.class_of(point{1, 0})) == std::vector<any_point>{{-1, 0}});
  expect(stencil::repeating({1}, {{any_point{1}}}, {}, "next").name() == "next");
  const tiling_name first = tiling_names().front();
  expect(tiling(first.figure) == tiling(first.common, across::edges));

  std::vector<std::string> warnings;
  std::istringstream edges("a b\nb c\n");
  const space<std::string> path = read_graph(edges, edges_are::undirected, graph_format::edge_list, warnings);
  const flat_links links = path.links();
  expect(links[path.number_of("b")].size() == 2 && links.starts.size() == 4 && links.neighbours.size() == 4);
  expect(
      std::array{graph_format::automatic, graph_format::edge_table, graph_format::adjacency_list, graph_format::matrix}
          .size() == 4);
}

void files(const fs::path& folder) {
  use_optional_readers();
  const std::string table = "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n2,0,0,0,0,1\n";
  std::ofstream(folder / "Fade.rule") << table;
  std::istringstream text(table);
  const rules::table_rule fade = rules::read_rule(text);
  expect(fade.name() == rules::read_rule(folder / "Fade.rule").name() && fade.colours().empty());
  expect(fade.on(infinite<2>(fade.neighbours())).states() == fade.traits().states);

  const reading_options options{.as = "", .rule_folders = {folder}, .opens_named_files = true};
  expect(parse_setting({.rule = "Fade"}, options).rule.states() == 3);
  expect(open_named("glider", {.rule = "Fade"}, options).rule.name() == "Fade");
  expect(population(parse_document("bo$2bo$3o!", {}, options).world) == 5);
  std::istringstream pattern("bo$2bo$3o!");
  expect(population(read_document(pattern, {}, "a stream", options).world) == 5);
  save_file(folder / "ship.npy", glider(), file_format::npy);
  expect(population(open_file(folder / "ship.npy", {}, options).world) == 5);

  std::vector<std::string> warnings;
  std::ofstream(folder / "pair.txt") << "a b\n";
  expect(read_graph(folder / "pair.txt", edges_are::directed, graph_format::automatic, warnings).cells().size() == 2);

  pictures::recording counts(pictures::image_format::csv, {.counted_states = 2});
  counts.add(glider() | onto(torus({4, 4})));
  expect(counts.bytes().ends_with("0,5,11,5\n"));
}

void searching() {
  const search::object ship = search::objects(glider(), rules::conway).front();
  expect(ship.code == "xq4_153" && ship.period == 4 && ship.moves && ship.shift == any_point{1, 1});
  expect(population(ship.world) == 5);
  const search::settling_limits limits{.generations = 10'000, .population = 5000, .stop = {}};
  const std::optional<search::settlement> ash = search::settle(glider(), rules::conway, limits);
  expect(ash && ash->generation == 0 && ash->objects.size() == 1 && search::settle(glider(), rules::conway));

  int heard = 0;
  const search::soup_options options{
      .density = 0.5,
      .side = 16,
      .soups = 3,
      .seed = 0,
      .prefix = "topolife",
      .limits = limits,
      .threads = 1,
      .each = [&heard](std::uint64_t /*seed*/, const search::soup_result& left) { heard += left ? 1 : 0; }};
  const search::census_result found = search::census(infinite<2>(), rules::conway, options);
  const search::kind& commonest = found.kinds.front();
  expect(found.soups == 3 && heard == 3 && found.unsettled.empty());
  expect(commonest.count == 7 && commonest.example.code == "xs4_33" && commonest.seed == 0);
  expect(population(search::soup_of(infinite<2>(), options, 0)) > 0);
  expect(search::cycles_of_soups(torus({5, 5}), rules::conway, {.soups = 2}).back().has_value());
}

void kit() {
  const auto grid = torus({5, 5});
  const testing::law_report report = testing::check_laws(grid);
  expect(report.cells_checked == 25 && !report.is_sample);
  expect(testing::engines_agree(grid, {.with_chance = true}).holds);
  const std::array<rc::Gen<any_rule>, 2> generators{testing::many_state_rules_for(grid, 3),
                                                    testing::random_rules_for(grid, 3)};
  for (const rc::Gen<any_rule>& generator : generators) expect(generator(rc::Random(), 10).value().states() == 3);
}

}  // namespace

int main() {
  const fs::path folder = fs::absolute("release-0.2.0-files");
  fs::create_directories(folder);
  worlds_from_worlds();
  time_and_chance();
  shapes();
  files(folder);
  searching();
  kit();
  fs::remove_all(folder);
  return failures == 0 ? 0 : 1;
}
