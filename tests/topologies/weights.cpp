// Links with weights: how they are made, that every engine heeds them, and how they are written and read.
#include <topolife/testing.hpp>

#include "support/checks.hpp"

#include <cmath>
#include <map>
#include <set>
#include <sstream>

namespace {

using testing::same_topology;

using weight_list = std::vector<double>;
using plane_links = std::vector<weighted_link<point<2>>>;
using offset_function = std::function<double(point<2>)>;
using link_function = std::function<double(point<2>, point<2>)>;
using plane_function = std::function<plane_links(point<2>)>;
using folding = std::function<point<2>(point<2>)>;

/// Whole numbers from `least` to `most`, scattered by a seed.
link_function scattered_weights(int least, int most, std::uint64_t seed) {
  return [=](point<2> one, point<2> other) {
    const std::uint64_t hash = detail::mix(detail::cell_hash(std::pair(one, other)) + seed);
    return least + static_cast<int>(hash % static_cast<std::uint64_t>(most - least + 1));
  };
}

const offset_function heavy_corners = [](point<2> offset) { return offset[0] * offset[1] == 0 ? 1 : 2; };

/// One step as the manual defines it, under B3,5/S2..4,-1.
bool lives_by_weight(bool alive, int live) {
  return alive ? (live >= 2 && live <= 4) || live == -1 : live == 3 || live == 5;
}

std::vector<point<2>> modelled(const space<point<2>>& where, std::vector<point<2>> live, int steps) {
  while (steps-- > 0) {
    const std::set<point<2>> now(live.begin(), live.end());
    std::set<point<2>> near = now;
    for (const point<2>& cell : now) std::ranges::copy(where.readers(cell), std::inserter(near, near.end()));
    live.clear();
    for (const point<2>& cell : near) {
      const weight_list weights = where.weights(cell);
      double count = 0;
      for (std::size_t link = 0; const point<2>& other : where(cell))
        count += weights[link++] * static_cast<double>(now.count(other));
      if (lives_by_weight(now.contains(cell), static_cast<int>(count))) live.push_back(cell);
    }
  }
  return live;
}

any_state counts_by_weight(any_state self, const neighbourhood<any_state>& around) {
  return static_cast<any_state>((self + around.count(1)) & 1);
}

any_state looks_at_links(any_state self, const neighbourhood<any_state>& around) {
  double sum = self;
  for (std::size_t link = 0; link < around.size(); ++link)
    sum += around[link] * std::abs(around.weight(link) + static_cast<double>(link));
  return static_cast<any_state>(static_cast<int>(sum) % 2);
}

/// Those that can run it.
void check_every_engine(const any_world& start, const any_rule& rule, const any_world& wanted) {
  for (const char* name :
       {"auto", "dense", "graph", "tiles", "hashlife", "loop", "sparse", "light-cone", "reference"}) {
    INFO(std::string(name));
    const evolve_options options{.engine = parse_engine(name)};
    const std::string refusal = message_of([&] { return choose_engine(start, rule, 3, options); });
    if (refusal.find("cannot run this") != std::string::npos) continue;
    CHECK((start | evolve(rule, 1, options) | evolve(rule, 2, options)) == wanted);
  }
}

space<std::string> weighted_graph_in(const std::string& text, edges_are direction = edges_are::undirected) {
  std::istringstream in(text);
  return read_graph(in, direction, weights_are::read);
}

/// The line, folded in half, with readers that may be wrong.
struct half_line {
  double read_by_zero = 2;
  std::shared_ptr<int> calls = std::make_shared<int>();

  using links = std::vector<weighted_link<int>>;
  links operator()(int i) const {
    ++*calls;
    return i == 0 ? links{{1, 2}} : links{{i - 1, 1}, {i + 1, 1}};
  }
  links readers(int i) const { return i == 0 ? links{{1, 1}} : links{{i - 1, i == 1 ? read_by_zero : 1}, {i + 1, 1}}; }
};

}  // namespace

TEST_CASE("a weighted stencil is a stencil") {
  const stencil heavy = weighted(moore, heavy_corners);
  CHECK(torus({5, 5}, heavy).weights({0, 0}) == weight_list{2, 1, 2, 1, 1, 2, 1, 2});
  CHECK(box({5, 5}, weighted(heavy, heavy_corners)).weights({0, 0}) == weight_list{1, 1, 4});
  CHECK(box({2, 1}, heavy).links().weights == weight_list{1, 1});
  CHECK(heavy != stencil::listed(heavy.offsets(2)));
  CHECK(weighted(moore, offset_function([](point<2>) { return 1; })) == moore);
  CHECK(same_topology(infinite<2>(weighted(moore, offset_function([](point<2> p) { return p[0] * p[1] == 0; }))),
                      infinite<2>(von_neumann)));
  CHECK(weighted(triangular, heavy_corners).has_parity());
  CHECK(weighted(hexagonal, heavy_corners).outline({1, 1}) == stencil(hexagonal).outline({1, 1}));
  CHECK(weighted(triangular, scattered_weights(1, 9, 0)).classes() == 4);
  CHECK(periodic({1, 1}, infinite<2>(heavy)).has_weights());

  const auto twice = [](const any_point&) { return 2; };
  CHECK(weighted(moore, 3, twice).weights_of_class(0).size() == 26);
  CHECK_REFUSED("say which", weighted(moore, twice));
  CHECK_REFUSED("(-1, -1) has the weight nan", weighted(moore, offset_function([](point<2>) { return std::nan(""); })));
  CHECK_REFUSED("no use for weights", world(infinite<2>(heavy), glider()) | evolve(rules::wolfram(30)));
}

TEST_CASE("any topology takes weights, and combinators carry them") {
  int calls = 0;
  const auto roads =
      weighted(graph({{2, 1}, {1, 0}}), [&calls](int cell, int other) { return ++calls, cell * (other + 1); });
  CHECK(*roads.cells().begin() == 2);
  CHECK(roads.links().weights == weight_list{4, 3, 1});
  CHECK(roads(0).empty());
  CHECK(calls == 4);
  CHECK(restricted(roads, [](int cell) { return cell > 0; }).weights(1) == weight_list{3});
  CHECK(finite({1, 2}, roads).weights(2) == weight_list{4});
  CHECK_FALSE(finite({0, 1}, roads).has_weights());
  CHECK(with_links(roads, {{0, 2}}).weights(2) == weight_list{4, 1});
  CHECK(within(roads, 2).weights(2) == weight_list{4, 4});
  CHECK(strong_product(roads, roads).weights({2, 2}) == weight_list{4, 4, 16});

  const auto tube = quotient(infinite<2>(), folding([](point<2> p) { return point{p[0], p[1] & 1}; }));
  CHECK(tube({0, 0}) == std::vector<point<2>>{{-1, 1}, {0, 1}, {1, 1}, {-1, 0}, {1, 0}});
  CHECK(tube.weights({0, 0}) == weight_list{2, 2, 2, 1, 1});
  CHECK(live_neighbours(world(tube, {{0, 1}}), {0, 0}) == 2);
  CHECK(same_topology(tube, torus({unbounded, 2})));
  CHECK_FALSE(same_topology(torus({4, 4}, weighted(moore, heavy_corners)), torus({4, 4})));
  CHECK_REFUSED("(0, 0) and (1, 0) has the weight inf",
                space(plane_function([](point<2>) { return plane_links{{{1, 0}, INFINITY}}; }))({0, 0}));
}

TEST_CASE("every engine heeds weights") {
  // Two states keep the table of every arrangement small.
  const std::vector<any_rule> other_rules{counts_by_weight, declared(counts_by_weight, {.states = 2}), looks_at_links,
                                          declared(looks_at_links, {.states = 2})};
  for (std::uint64_t seed = 0; const auto& [least, most] : {std::pair(1, 3), std::pair(-2, 3)}) {
    const link_function weight_of = scattered_weights(least, most, ++seed);
    const stencil square = weighted(moore, weight_of);
    const std::vector<space<point<2>>> spaces{
        torus({12, 8}, square),
        klein({9, 8}, square),
        box({8, 8}, weighted(triangular_edges, weight_of)),
        infinite<2>(square),
        infinite<2>(weighted(moore(3), weight_of)),
        weighted(torus({9, 8}), weight_of),
        weighted(infinite<2>(), weight_of),
        quotient(infinite<2>(), folding([](point<2> p) { return point{p[0], std::max(p[1], -p[1])}; }))};
    for (std::size_t number = 0; const space<point<2>>& where : spaces) {
      INFO("seed ", seed, ", space ", number);
      ++number;
      std::vector<point<2>> live;
      std::ranges::copy_if(box({5, 5}).cells(), std::back_inserter(live), soup(0.5, seed + number));
      const any_world start = world(where, live);
      check_every_engine(start, lives_by_weight, world(where, modelled(where, live, 3)));
      for (const any_rule& rule : other_rules) {
        if (where(point{1, 1}).size() > 12 || !has_population(start | evolve(rule))) continue;
        check_every_engine(start, rule, start | evolve(rule, 3, {.engine = engine::reference}));
      }
    }
  }
}

TEST_CASE("small whole weights keep the lifts, and others go to the loop") {
  const any_world start = world(torus({64, 64}, weighted(moore, heavy_corners)), soup(0.3));
  const any_rule rule = parse_rule("B4,5/S3..6");
  const any_world later = start | evolve(rule, 100);
  CHECK(last_engine(later) == engine::dense);
  CHECK(later.topology().has_weights());
  CHECK(later.with(point{0, 0}, 1) == (start | evolve(rule, 100, {.engine = engine::loop})).with(point{0, 0}, 1));
  CHECK(histogram(later)[1] == population(later));
  CHECK(choose_engine(start, rule, 100).engine == engine::dense);

  const auto small =
      finite(box({6, 2}).cells(), quotient(infinite<2>(), folding([](point<2> p) { return point{p[0], p[1] & 1}; })));
  const any_world folded = world(small, soup(0.5, 2));
  CHECK(last_engine(folded | evolve(rules::conway, 100)) == engine::graph);
  CHECK(find_cycle(folded, rules::conway) ==
        find_cycle(world(grid({axis::open(6), axis::wrapped(2)}), soup(0.5, 2)), rules::conway));

  const any_world blurred =
      world(torus({8, 8}, weighted(moore, offset_function([](point<2>) { return 0.5; }))), soup(0.5));
  CHECK_REFUSED("not whole", blurred | evolve(rules::conway));
  const any_world wide = world(torus({8, 8}, weighted(moore(3), scattered_weights(-2, 2, 0))), soup(0.5));
  CHECK_REFUSED("have weights", wide | evolve(rules::conway, 1, {.engine = engine::dense}));
  const any_world narrow = world(torus({64, 64}, weighted(moore, scattered_weights(-2, 2, 0))), soup(0.5));
  CHECK(last_engine(narrow | evolve(rules::conway, 100)) == engine::dense);
}

TEST_CASE("a stand-in is as good as the topology for predicates, and for rules with phases") {
  const stencil heavy = weighted(moore, heavy_corners);
  const any_world endless = world(infinite<2>(heavy), soup(0.4));
  const any_world bounded = world(torus({16, 16}, heavy), soup(0.4));
  for (const any_rule& rule : {any_rule(lives_by_weight), any_rule(looks_at_links)}) {
    const any_world lazy = endless | evolve(rule) | evolve(rule, 2);
    const any_world wanted = bounded | evolve(rule, 3, {.engine = engine::reference});
    for (const point<2>& cell : box({6, 6}).cells()) CHECK(lazy(cell + point{5, 5}) == wanted(cell + point{5, 5}));
  }
  const any_world empty = world(torus({8, 8}, heavy), std::vector<point<2>>{});
  CHECK(find_cycle(empty, parse_rule("B3/S23|B3/S2|B3/S3")).value().period == 3);
}

TEST_CASE("readers with weights spare a counting rule the neighbours") {
  const half_line line;
  CHECK(live_cells(world(line, {0}) | evolve(parse_rule("B1/S1"), 2)) == std::vector{2});
  CHECK(*line.calls == 0);

  const testing::law_report report = testing::check_laws(line, {.sample = 9});
  CHECK(report);
  CHECK(report.breaks(testing::law::mutual_weights));
  CHECK(testing::check_laws(half_line{3}, {.sample = 9}).breaks(testing::law::readers_agree));
}

TEST_CASE("a file keeps a stencil's weights") {
  for (const stencil& shape :
       {weighted(moore, offset_function([](point<2> p) { return 0.1 * static_cast<double>(p[0] + 3); })),
        weighted(triangular, scattered_weights(-2, 2, 1)),
        parse_topology("infinite", "hrot:1,W1A1202191,012").lattice()->stencil()}) {
    std::ostringstream out;
    write_document(out, {world(torus({8, 8}, shape), glider()), rules::conway}, file_format::coords);
    CHECK(same_topology(parse_document(out.str()).world.topology(), any_space(torus({8, 8}, shape))));
  }
  const std::string earlier = "#topolife 2 rule=B3/S23 neighbours=hrot:1,W1A1202191\nx = 1, y = 1\no!";
  CHECK(parse_document(earlier).world.topology().lattice()->stencil() == stencil::listed(stencil(moore).offsets(2)));
}

TEST_CASE("a graph file's weights are read on request") {
  const char* const gml =
      "graph[node[id 1] node[id 2] node[id 3] edge[source 1 target 2 value 2.5] edge[source 2 target 3 weight -4]]";
  for (const std::string text :
       {"1 2 2.5\n2 3 -4\n3 2 -4\n1 3 0\n", "weight;source;target\n2,5;1;2\n-4;2;3\n",
        "1 2 {'weight': 2.5}\n2 3 {'weight': -4}\n", ",1,2,3\n1,0,2.5,0\n2,2.5,0,-4\n3,0,-4,0\n",
        "%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n2 1 2.5\n3 2 -4\n",
        "p edge 3 2\ne 1 2 2.5\ne 2 3 -4\n", "*Vertices 3\n*Edges\n1 2 2.5\n2 3 -4\n", gml,
        "3 2 1\n2 2.5\n1 2.5 3 -4\n2 -4\n", "2 2\n1 {'weight': 2.5}\n3 {'weight': -4}\n",
        "% sym signed\n1 2 2.5\n2 3 -4\n"}) {
    INFO(text);
    CHECK(weighted_graph_in(text).weights("1") == weight_list{2.5});
    CHECK(weighted_graph_in(text).weights("3") == weight_list{-4});
    std::istringstream in(text);
    CHECK_FALSE(read_graph(in).has_weights());
  }
  CHECK(weighted_graph_in("a b 2\nb a 3\n", edges_are::directed).links().weights == weight_list{2, 3});
  CHECK_REFUSED("line 2: the edge from \"b\" to \"a\" has the weight 3, but had 2",
                weighted_graph_in("a b 2\nb a 3\n"));
  CHECK_REFUSED("line 2: the edge from \"b\" to \"c\" has no weight", weighted_graph_in("a b 2\nb c\n"));
  CHECK_REFUSED("line 2", weighted_graph_in("a b 2\nb c nan\n"));
}
