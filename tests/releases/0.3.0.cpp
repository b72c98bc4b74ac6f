// Uses every public signature that release 0.3.0 added, so that breaking one fails the build. It is never edited to
// suit a later release.
#include <topolife/core.hpp>
#include <topolife/pictures.hpp>
#include <topolife/rules.hpp>
#include <topolife/search.hpp>
#include <topolife/testing.hpp>
#include <topolife/topologies.hpp>

#include <cmath>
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

struct spring {
  double place = 0;
  double speed = 0;

  bool operator==(const spring&) const = default;
};

double spreading(double /*self*/, double sum) { return sum / 2; }

world<point<1>, double> spark() { return world<point<1>, double>(torus({5})).with({2}, 4.0); }

void any_state_at_all() {
  static_assert(summing_rule<decltype(&spreading)> && cell_state<spring>);
  const world<point<1>, double> later = spark() | evolve(spreading);
  expect(later({1}) == 2 && total(later) == 4 && total(later, [](double heat) { return heat * heat; }) == 8);
  expect(has_population(later) && last_engine(later) == engine::loop);
  expect(choose_engine(later, spreading, 10).engine == engine::loop);
  std::array<double, 5> values{};
  copy_states(later, values);
  expect(from_states(torus({5}), values) == later);
  expect(display(later, {.ramp = ".o#", .range = number_range{.low = 0, .high = 4}}) == ".o.o.");

  const auto pull = [](spring self, const neighbourhood<spring>& around) {
    return spring{self.place, around.sum(&spring::place) * around.weight(0)};
  };
  const auto springs = spark() | mapped([](double heat) { return spring{heat, 0}; }) | evolve(pull);
  expect(total(springs, &spring::speed) == 8);

  const auto filling = [](int self, const neighbourhood<int>& around) {
    return around.live() > 0 && around.sum() > 0 ? 1000 : self;
  };
  expect(total(as<int>(spark()) | until_still(filling, 10)) == 5000);
}

void starts_and_questions() {
  expect(population(world(torus({8, 8}), mixed_soup({0, 1}, 7)), 2) == 64);
  const auto arrows = world(infinite<2>(), picture({".>", "v."}, ".>v"));
  expect(population(arrows, 2) == 1 && population(arrows | onto(infinite<3>())) == 2);
  expect(cells_near(infinite<2>(), {{0, 0}}, 1).size() == 9);
  expect(any_cell(7).holds<int>() && graph({0, 1, 2}, {{0, 1}}).cells().size() == 3);

  int polls = 0;
  const polling scope([&polls] { ++polls; }, std::chrono::milliseconds(0));
  polling::poll_if_due();
  expect(polls == 1);
}

void weights() {
  const stencil tilted = weighted(von_neumann, [](point<2> to) { return to[0] > 0 ? 2.0 : 1.0; });
  expect(tilted.has_weights() && tilted.weights_of_class(0).size() == 4);
  expect(weighted(moore, 3, [](const any_point& /*to*/) { return 0.5; }).size(3) == 26);
  expect(stencil::repeating_with_weights({1}, {{{any_point{1}, 3}}}).weights_of_class(0)[0] == 3);

  const auto doubled = weighted(torus({5}), [](point<1> /*cell*/, point<1> /*other*/) { return 2; });
  expect(doubled.has_weights() && doubled.weights({0})[0] == 2 && doubled.links().weights.size() == 10);
  const space<int> line([](int cell) { return std::vector<weighted_link<int>>{{.cell = cell + 1, .weight = 0.5}}; });
  expect(line.weights(0)[0] == 0.5);

  const rules::lenia rule(rules::lenia_parameters{.radius = 3,
                                                  .steps = 10,
                                                  .rings = {1},
                                                  .centre = 0.15,
                                                  .width = 0.015,
                                                  .core = rules::lenia_core::exponential,
                                                  .growth = rules::lenia_growth::step});
  expect(rule.parameters().radius == 3 && rule.height_at(1.5) > 0 && rule.neighbours(hexagonal).has_weights());
  expect(total(world<point<2>, double>(torus({8, 8}, rule.neighbours(2))) | evolve(rule)) == 0);
}

void files(const fs::path& folder) {
  save_file(folder / "heat.npy", spark());
  expect(open_array<double>(folder / "heat.npy", torus({5})) == spark());
  pictures::save_picture(folder / "heat.png", spark(), {.range = {0, 4}, .colour_map = {{0, 0, 0}, {255, 0, 0}}});
  expect(fs::file_size(folder / "heat.png") > 0);

  std::vector<std::string> warnings;
  save_file(folder / "glider.rle", open_named("glider"), file_format::rle, warnings);
  std::ofstream(folder / "calls.csv") << "caller,callee,weight\na,b,3\n";
  expect(read_graph(folder / "calls.csv", edges_are::undirected, weights_are::read).weights("a")[0] == 3);
  std::istringstream log("1 a b\n2 b c\n");
  const edge_columns ends{.from = "2", .to = "3"};
  expect(read_graph(log, edges_are::directed, graph_format::edge_list, ends, warnings).cells().size() == 3);
  std::istringstream metis("2 1\n2\n1\n");
  expect(read_graph(metis, edges_are::undirected, graph_format::metis, warnings).cells().size() == 2);
  std::istringstream lists("a 1\nb\nb 0\n");
  expect(read_graph(lists, edges_are::undirected, graph_format::multiline_list, warnings).cells().size() == 2);
  expect(colours_of(rules::conway).empty());
  try {
    open_file(folder / "missing.rle");
    expect(false);
  } catch (const file_error& problem) {
    expect(problem.code() == std::errc::no_such_file_or_directory);
  }
}

void searching() {
  const any_world named = search::soup_of(infinite<2>(), {.symmetry = "C2_1"}, 0);
  expect((named | turned(2)) == named);
  const auto opposite = [](const any_cell& cell) -> any_cell { return -cell.get<point<2>>(); };
  const any_world own = search::soup_of(infinite<2>(), {.invariant_under = {opposite}}, 0);
  expect((own | turned(2)) == own);
}

void kit() {
  const auto ring = torus({5});
  expect(testing::engines_agree(ring, {.rule = spreading, .values = {0.5, 2.0}, .tolerance = 1e-6}).holds);
  const auto are_close = [](double one, double other) { return std::abs(one - other) < 1e-6; };
  expect(testing::steps_compose(ring, {.rule = spreading, .values = {0.5}, .same = are_close}).holds);
  expect(total(testing::worlds_on(ring, {0.5, 2.0})(rc::Random(), 10).value()) >= 0);
  expect(testing::check_laws(ring, {.require = {testing::law::mutual_weights, testing::law::readers_agree}})
             .findings.empty());
}

}  // namespace

int main() {
  const fs::path folder = fs::absolute("release-0.3.0-files");
  fs::create_directories(folder);
  any_state_at_all();
  starts_and_questions();
  weights();
  files(folder);
  searching();
  kit();
  fs::remove_all(folder);
  return failures == 0 ? 0 : 1;
}
