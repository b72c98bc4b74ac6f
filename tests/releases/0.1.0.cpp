// Uses every public signature of release 0.1.0, so that breaking one fails the build. It builds against that release
// too, and is never edited to suit a later one.
#include <topolife/core.hpp>
#include <topolife/pictures.hpp>
#include <topolife/rules.hpp>
#include <topolife/testing.hpp>
#include <topolife/topologies.hpp>

#include <range/v3/view/take.hpp>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <source_location>
#include <sstream>

using namespace topolife;
using namespace topolife::topologies;

namespace {

int failures = 0;

void expect(bool holds, std::source_location where = std::source_location::current()) {
  if (holds) return;
  std::cerr << "line " << where.line() << " fails\n";
  ++failures;
}

/// Compiles only if a function of exactly this type has the name.
template <class Signature>
void has(Signature* function) {
  expect(function != nullptr);
}

template <class... Values>
void use(const Values&... /*values*/) {}

namespace fs = std::filesystem;
using std::string, std::string_view, std::vector, std::optional, std::int64_t, std::size_t;

std::array<int, 2> line(int i) { return {i - 1, i + 1}; }

struct offers_everything {
  std::array<int, 2> operator()(int i) const { return {(i + 1) % 3, (i + 2) % 3}; }
  static vector<int> cells() { return {0, 1, 2}; }
  static bool is_finite() { return true; }
  static bool contains(int i) { return i >= 0 && i < 3; }
  std::array<int, 2> readers(int i) const { return (*this)(i); }
  static bool knows_readers() { return true; }
  static polygon outline(int i) { return {vertex{.x = 1.0 * i, .y = 0, .z = 0}, {0, 1}, {1, 1}}; }
  static optional<int> origin() { return 0; }
  static string name() { return "three"; }
};

struct ring {
  std::array<point<1>, 2> operator()(point<1> p) const { return {(p[0] + 4) % 5, (p[0] + 1) % 5}; }
  static topolife::lattice lattice() { return {{axis::wrapped(5)}, moore}; }
};

struct adapts {
  static any_rule on(const any_space& /*where*/) { return rules::conway; }
  static rule_traits traits() { return {}; }
  static string name() { return "adapts"; }
};

const auto counting = [](bool alive, int live) { return alive || live == 1; };
const auto looking = [](bool, neighbourhood<bool> around) {
  const neighbourhood<bool>::iterator first = around.begin();
  return around.count(true) == 1 && around.size() == 8 && around.at({0, 1}) != around[0] && first != around.end();
};
const auto placed = [](point<2> p, bool, const neighbourhood<bool>&) { return p[0] == 0; };

static_assert(regular_cell<std::tuple<int, string>> && lattice_point<any_point> && cell_state<rules::wire_state>);
static_assert(state_function<soup, int> && topology<decltype(&line)> && std::same_as<cell_of<ring>, point<1>>);
static_assert(lists_cells<offers_everything> && tests_membership<offers_everything> &&
              lists_readers<offers_everything>);
static_assert(draws_outlines<offers_everything> && has_origin<offers_everything> && describes_lattice<ring>);
static_assert(counting_rule<decltype(counting)> && neighbourhood_rule<decltype(looking)> && adaptive_rule<adapts>);
static_assert(positional_rule<decltype(placed)> && rule_function<rules::classic> && life_rule<any_rule>);
static_assert(std::derived_from<outgrown_error, limit_error> && std::derived_from<limit_error, error>);
static_assert(std::derived_from<error, std::runtime_error> && std::same_as<any_world, world<any_cell, any_state>>);
static_assert(std::same_as<world<int>::cell_type, int> && std::same_as<world<int>::state_type, bool>);
static_assert(max_dimensions == 16 && coordinate_limit == coordinate{1} << 62 && default_cycle_limit == 1'000'000);
static_assert(std::same_as<any_state, std::uint8_t> && std::same_as<any_region, region<any_point>>);
static_assert(rules::conway(true, 2) && rows_to_axial(axial_to_rows({3, 5})) == point{3, 5} && unbounded > 0);

void points_and_cells() {
  point p{1, 2};
  p.get<0>() = p[1] + 1;
  const auto [x, y] = -p + p - point<2>{};
  // NOLINTNEXTLINE(readability-static-accessed-through-instance): it is how users write it.
  expect(x == y && p.size() == 2 && p.end() - p.begin() == 2 && p > point<2>{} && std::hash<point<2>>{}(p) != 0);
  any_point q = any_point::filled(2, 1) + any_point{1, 0} - -any_point(vector<coordinate>{1, 1}) + any_point::filled(2);
  q[0] = *q.begin();
  expect(static_cast<point<2>>(q) == p && q.size() == 2 && q == any_point(p) && q < any_point{9, 9} &&
         q.end() != q.begin());
  const any_region box = region<point<2>>{.min = p, .max = p};
  expect(box == any_region{q, q} && to_string(q) == "(3, 2)" && std::hash<any_point>{}(q) != 0);
  const any_cell cell = p;
  expect(cell.get<point<2>>() == p && cell.coordinates().size() == 2 && cell == any_cell{3, 2} && cell == any_cell(q));
  expect(any_cell(7) != any_cell() && std::hash<any_cell>{}(cell) != 0 && to_string(any_cell(7)) == "7");
  std::ostringstream() << q << cell;
}

void lattices() {
  const axis twisted = axis::wrapped(4).from(-2).flipping(1).shifting(1, 1);
  expect(twisted.ends == gluing::wrapped && twisted.length == 4 && twisted.origin == -2 && twisted.flips == 2 &&
         twisted.shift[1] == 1);
  expect(axis::unbounded() == axis{gluing::unbounded, 0, 0, 0, {}} && axis::open(2).ends == gluing::open &&
         axis::folded(2).ends == gluing::folded);
  const stencil::tiling square = [](point<2>) { return polygon{{0, 0}, {1, 0}, {1, 1}}; };
  const stencil ball = stencil::ball(stencil::norm::chebyshev, 1);
  const stencil odd = stencil::by_parity({1, 1}, {{1, 0}}, {{-1, 0}}, square);
  use(stencil::norm::manhattan, stencil::norm::euclidean, stencil::listed({{1, 0}}), stencil::listed({{1, 0}}, square));
  expect(ball.measure() && ball.dimensions() == 0 && ball.reach(0) == 1 && ball.size(2) == 8 &&
         ball.offsets(2).size() == 8);
  expect(odd.has_parity() && odd.is_odd(any_point{1, 0}) && odd.offsets(2, true).size() == 1 && odd.is_tiling() &&
         odd != ball);
  expect(odd.outline({0, 0})[1] == vertex{1, 0});
  const lattice shape({twisted, axis::open(3)}, ball);
  expect(shape.dimensions() == 2 && shape.axes().size() == 2 && shape.stencil() == ball && shape.extent() &&
         shape == *space<point<2>>(shape).lattice());
  expect(shape.contains(any_point{0, 0}) && !shape.resolve({0, 9}));
}

void spaces() {
  const space three = offers_everything{};
  const any_space erased = three;
  expect(three(0).size() == 2 && three.contains(0) && three.is_finite() && three.cells().size() == 3 &&
         three.knows_readers());
  expect(three.readers(0).size() == 2 && !three.lattice() && three.outline(0).size() == 3 && three.origin() == 0);
  expect(space<int>(erased).name() == "three" && space(ring{}).lattice());
  use(finite({0, 1}, line), finite(vector{0, 1}, typed<int>([](auto i) { return line(i); })));

  const vector<coordinate> lengths{4, 4};
  use(grid({axis::open(2)}), grid({axis::open(2)}, moore(2)), grid(vector{axis::open(2)}),
      grid(vector{axis::open(2)}, moore));
  use(infinite(2), infinite(2, von_neumann), infinite<2>(), infinite<2>(circular(2)), infinite<2>(von_neumann(2)),
      infinite<2>(circular));
  use(box(lengths), box(lengths, hexagonal), box({4, 4}), box({4, 4}, hexagonal_rows), torus(lengths),
      torus(lengths, triangular));
  use(torus({4, 4}), torus({4, 4}, triangular_edges), offsets({{1, 0}}), offsets(vector<any_point>{{1, 0}}));
  for (auto* glued : {cylinder, moebius, klein, projective, boy}) has<space<point<2>>(point<2>, const stencil&)>(glued);
  use(cylinder({4, 4}), moebius({4, 4}), klein({4, 4}), projective({4, 4}), boy({4, 4}), sphere(4), sphere(4, moore));
  use(shifted_torus({4, 4}, {1, 0}), shifted_torus({4, 4}, {1, 0}, moore), graph({{0, 1}}));
  use(graph(vector<std::pair<string, string>>{{"a", "b"}}, edges_are::directed), edges_are::undirected);
  has<space<string>(const fs::path&, edges_are)>(read_graph);
  has<space<string>(std::istream&, edges_are)>(read_graph);
  has<space<int>(const fs::path&, across)>(read_mesh);
  has<space<int>(std::istream&, across)>(read_mesh);
  has<space<int>(vector<vertex>, vector<vector<int>>, across)>(mesh);
  std::istringstream edges("a b");
  std::istringstream faces("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
  use(read_graph(edges), read_mesh(faces), mesh({{0, 0}, {1, 0}, {0, 1}}, {{0, 1, 2}}), geodesic(1), hyperbolic(7, 3));
  use(penrose(1), penrose(1, across::corners), across::edges, product(three, line), strong_product(three, three));
  use(quotient(line, [](int i) { return std::abs(i); }), restricted(line, [](int i) { return i > 0; }),
      within(line, 2));
  use(restricted(infinite<2>(), {{0, 0}, {2, 2}}), with_links(line, {{0, 9}}),
      with_links(line, vector<std::pair<int, int>>{{0, 9}}));
}

void worlds() {
  const vector<point<2>> cells = picture({".*.", "..*", "***"}, {1, 1});
  const world w(torus({8, 8}), cells);
  use(picture(vector<string>{"*"}), picture(vector<string>{"*"}, {1, 1}), world(line), world(line, {0}),
      world(line, soup(0.5, 1)));
  expect(world(line, std::map<int, any_state>{{0, 2}})(0) == 2 && soup(1)(0) &&
         population(patch(infinite<2>(), 1, soup(1))) == 9);
  expect(w({2, 1}) && w.topology().is_finite() && w.renumbered(3).generation() == 3 && w.with({0, 0}, true) != w);
  expect(w.with({{0, 0}, {0, 1}}, false) == w.with(cells, true) && w.with(std::map<point<2>, bool>{}) == w);
  const any_world erased = w;
  expect(as<point<2>, bool>(erased) == as<bool>(as<any_state>(w)));
  expect(!background(w) && live_cells(w) == cells && bounds(w)->min == point{1, 1} && contains(w, {0, 0}));
  expect(neighbours(w, {0, 0}).size() == 8 && live_neighbours(w, {2, 2}) == 5 && states_of(w, {{2, 1}})[0] &&
         states_of(w, cells)[0]);
  expect(connected_groups(w)[0].size() == 5 && all_cells(w).size() == 64 && (*rows(w).begin()).size() == 8);

  const glyphs style{.alive = "O", .dead = string("."), .others = {"x"}, .skewed = false};
  use(display(w, style), display(w, {{0, 0}, {1, 1}}), display(w, {{0, 0}, {1, 1}}, style),
      display(w, [](point<2>) { return "."; }));
  use(display(w, {{0, 0}, {1, 1}}, [](point<2>, bool) { return string("."); }));
  expect(population(parse_display(display(w))) == 5);
  std::ostringstream() << w;

  const evolve_options options{
      .engine = engine::automatic, .threads = 1, .progress = [](int64_t) {}, .stop = std::stop_token()};
  expect(evolve(rules::conway, 1, options)(w) == (w | evolve()) &&
         (w | evolve(adapts{})) == (w | evolve(rules::by_default)));
  use(w | evolve(counting), w | evolve(looking, 2), w | evolve(placed), generations(rules::conway, 2, options)(w));
  for (const auto& later : w | generations() | ranges::views::take(2)) expect(population(later) == 5);
  const auto [chosen, reason] = choose_engine(w, rules::conway, options);
  expect(chosen == choose_engine(w, rules::conway).engine && !engine_choice{chosen, reason}.reason.empty() &&
         !last_engine(w));
  for (const engine which : {engine::reference, engine::sparse, engine::light_cone, engine::dense, engine::graph,
                             engine::tiles, engine::hashlife}) {
    expect(parse_engine(to_string(which)) == which);
  }
  expect(find_cycle(w, rules::conway) == cycle{.start = 0, .period = 32, .shift = {0, 0}} &&
         !find_cycle(w, rules::conway, 3, options));
  expect(outgrown_error("far", erased).reached() == erased);
  set_memory_budget(memory_budget());
}

void rule_families_in_code() {
  using namespace topolife::rules;
  const any_space plane = infinite<2>();
  const any_rule rule = declared(counting, rule_traits{.states = 2, .counts_only = true, .seen_as = {0, 1}});
  expect(rule.on(plane).states() == 2 && rule.name().empty());
  const counts some =
      counts{2} | between(3, 3) | counts(vector{2}) | counts(counts::interval{.first = 2, .last = 3}) | counts();
  expect(some.contains(2) && some.intervals() == vector<counts::interval>{{2, 3}});
  const life_like life({3}, some);
  expect(life(true, 2) && life.born() == counts{3} && life.stay() == some && life.name() == classic(2, 3, 3).name() &&
         life == life_like(conway));
  expect(
      scaled(2) ==
      scaled(2, scaled_bounds{.fewest_to_stay = 2, .most_to_stay = 3, .fewest_to_be_born = 3, .most_to_be_born = 3}));
  const decaying fading(life, 3);
  expect(fading(1, 0) == 2 && fading.traits().states == 3 && fading.name() == "23/3/3");
  const larger_than_life wide(moore(2), life, 2);
  expect(wide.on(infinite<2>(wide.neighbours())).states() == wide.traits().states &&
         wide.name() == larger_than_life(moore(2), life).name());
  const map_rule table(map_rule::shape::moore, [](unsigned cells) { return cells == 1; }, 2);
  expect(table.cells() != map_rule::shape::hexagonal && table.lives(1) && table.on(plane).name() == table.name() &&
         table.traits().states == 2);
  expect(table != map_rule(map_rule::shape::von_neumann, [](unsigned) { return false; }) &&
         isotropic("3", "23") == isotropic("3", "23", 2));
  expect(wolfram(30).on(plane).states() == wolfram::traits().states && wolfram(30).name() == "W30");
  expect(wireworld(wire_state::copper, 1) == wire_state::head && wireworld(wire_state::tail, 0) != wire_state::empty);
  expect(any_rule(life_history).states() == 7 && any_rule(wireworld).name() == "WireWorld");
  use(history_state::empty, history_state::alive, history_state::trail, history_state::marked_alive,
      history_state::marked_dead, history_state::start_alive, history_state::boundary);
}

void strings_and_files(const fs::path& folder) {
  const notation words{.topology = "torus:8x8", .neighbours = "", .rule = "B3/S23"};
  const auto [where, rule, warnings] = parse_setting(words);
  expect(notation_of(where, rule) == words &&
         setting{.topology = where, .rule = parse_rule("life"), .warnings = warnings}.warnings.empty());
  use(parse_topology("box:2"), parse_topology("box:2x2", "hex"), stated_notation("o!"));
  for (auto* list : {rule_families, named_rules, named_topologies, named_neighbours, named_patterns}) {
    const catalogue_entry first = list().front();
    use(first.name, first.example, first.summary);
  }
  const document glider{.world = open_named("glider", words).world,
                        .rule = rule,
                        .about = description{.name = "a", .author = "b", .comments = {"c"}},
                        .warnings = {}};
  has<void(const fs::path&, const document&, optional<file_format>)>(save_file);
  has(write_document);
  save_file(folder / "a.rle", glider);
  save_file(folder / "b.rle", glider.world);
  save_file(folder / "c", glider.world, format_for("c.coords"));
  expect(open_file(folder / "a.rle").about == glider.about && open_file(folder / "b.rle", words).world == glider.world);
  expect(population(open_cells(folder / "c", torus({8, 8}))) == 5 && population(open_named("glider").world) == 5);
  std::stringstream text;
  write_document(text, glider, file_format::rle);
  expect(parse_document(text.str()).world == read_document(text, words, "text").world &&
         parse_document("o!", words).warnings.empty());
  std::istringstream again("o!");
  use(read_document(again));
  for (const file_format format :
       {file_format::text, file_format::coords, file_format::rle3, file_format::cells, file_format::macrocell}) {
    expect(parse_format(to_string(format)) == format);
  }
}

void drawing(const fs::path& folder) {
  using namespace topolife::pictures;
  const any_world w = world(torus({8, 8}), soup(0.5));
  style look{.size = 32,
             .window = {{0, 0}, {3, 3}},
             .palette = palette_for(2),
             .as_surface = false,
             .turn = 0,
             .tilt = 0,
             .delay = std::chrono::milliseconds(10)};
  look.window = window_for(w);
  expect(look.palette[0] != colour{.red = 1, .green = 2, .blue = 3} && image_format_for("a.png") == image_format::png);
  recording record(image_format::svg, look);
  record.add(w);
  record.save(folder / "a.svg");
  void (recording::* const save)(const fs::path&) const = &recording::save;
  use(save, record.bytes(), recording(image_format::csv), image_format::gif);
  save_picture(folder / "a.png", w);
  save_picture(folder / "a.png", w, look);
  save_picture(folder / "a.gif", vector{w, w});
  save_picture(folder / "a.gif", vector{w, w}, look);
  const auto [cells, outlines, links, is_solid] = scene_of(w, look);
  expect(scene{cells, outlines, links, is_solid}.cells == scene_of(w).cells && has_surface(w.topology()));
  expect(densities(w, window_for(w), {4, 4}).size() == 4);
}

void kit() {
  using namespace topolife::testing;
  const law_options strict{.require = {law::even_degree, law::connected, law::no_self_links, law::no_repeats},
                           .allow = {law::mutual_links, law::nothing_dropped, law::pure_function, law::lattice_agrees},
                           .sample = 20};
  const law_report report = check_laws(line, strict);
  expect(report && !report.breaks(law::distinct_neighbourhoods) && report.findings.empty() && check_laws(ring{}));
  expect(check_laws_from(line, 5) && check_laws_from(line, 5, strict));
  const finding found{
      .broken = law::connected, .is_failure = false, .counterexample = string(to_string(law::connected))};
  const trial_options few{.rule = rules::conway, .states = 2, .trials = 2, .most_steps = 2, .seed = 1};
  const auto same = [](int i) { return i; };
  const verdict result = same_topology(line, line);
  expect(result.holds && result.report.empty() && same_topology(line, line, same));
  expect(engines_agree(line) && steps_compose(line) && influence_is_local(line) && commutes_with(line, same) &&
         covers(line, line, same));
  expect(engines_agree(line, few) && steps_compose(line, few) && influence_is_local(line, few));
  expect(commutes_with(line, same, few) && covers(line, line, same, few) && for_all([] { return true; }));
  const auto draws = [] {
    use(*points<2>(), *points<2>(5), *rc::gen::arbitrary<point<3>>(), *cells_on(line), *worlds_on(line));
    use(*worlds_on<any_state>(line, 3), *rules_for(line));
  };
  expect(static_cast<bool>(for_all(draws, few)));
  const sample_rule drawn{.born = {3}, .stay = {2}};
  expect(drawn(true, 2) && drawn.name() == "B3/S2");
  std::ostringstream() << report << result << drawn << found.counterexample;
}

}  // namespace

int main() {
  const fs::path folder = fs::absolute("release-0.1.0-files");
  fs::create_directories(folder);
  points_and_cells();
  lattices();
  spaces();
  worlds();
  rule_families_in_code();
  strings_and_files(folder);
  drawing(folder);
  kit();
  fs::remove_all(folder);
  return failures == 0 ? 0 : 1;
}
