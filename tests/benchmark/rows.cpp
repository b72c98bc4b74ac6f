#include "rows.hpp"

#include <topolife/core.hpp>
#include <topolife/rules.hpp>
#include <topolife/topologies.hpp>

#include "baselines.hpp"

#include <unistd.h>

#include <chrono>
#include <filesystem>
#include <ranges>

namespace benchmark {
namespace {

using namespace topolife;
using namespace topolife::topologies;

using maker = std::function<document()>;

evolve_options on_threads(unsigned threads) { return {.threads = threads}; }

/// Half the cells are alive in two dimensions, and a quarter in more.
maker soup_on(const notation& words) {
  return [words] {
    const setting where = parse_setting(words);
    const bool is_deep = where.topology.lattice() && where.topology.lattice()->dimensions() > 2;
    return document{world(where.topology, soup(is_deep ? 0.25 : 0.5, 1)), where.rule};
  };
}

/// The population is taken after `checked` steps, for a baseline that cannot go the whole way.
side evolving(const maker& make, int steps, int checked, const evolve_options& options = on_threads(1)) {
  return [=] {
    const document start = make();
    measurement result = timed([&] { return population(start.world | evolve(start.rule, steps, options)); });
    if (checked != steps) result.population = population(start.world | evolve(start.rule, checked, options));
    result.updates = static_cast<double>(start.world.topology().cells().size()) * steps;
    return result;
  };
}

measurement scaled_up(measurement part, int steps, int checked) {
  part.seconds *= static_cast<double>(steps) / checked;
  return part;
}

struct temporary_rle {
  std::string path = std::filesystem::temp_directory_path() / ("topolife-bench-" + std::to_string(getpid()) + ".rle");

  explicit temporary_rle(const document& contents) { save_file(path, contents); }
  temporary_rle(const temporary_rle&) = delete;
  temporary_rle& operator=(const temporary_rle&) = delete;
  ~temporary_rle() { unlink(path.c_str()); }
};

void add_bounded_rows(std::vector<row>& table, const golly& peer) {
  const auto beside_bgolly = [&](const char* name, const char* topology, const char* rule, int steps, int checked,
                                 const std::string& algorithm = "QuickLife") {
    const maker make = soup_on({topology, "", rule});
    table.push_back({name, evolving(make, steps, checked), "bgolly " + algorithm, [=] {
                       const temporary_rle file(make());
                       return scaled_up(run_bgolly(peer.program, algorithm, file.path, checked), steps, checked);
                     }});
  };
  const auto beside_plain = [&](const char* name, const maker& make, const rules::life_like& rule, int steps,
                                int checked, const char* baseline_name, plain_baseline baseline,
                                const evolve_options& options = on_threads(1)) {
    const maker with_rule = [=] { return document{make().world, rule}; };
    table.push_back({name, evolving(with_rule, steps, checked, options), baseline_name,
                     [=] { return scaled_up(baseline(make().world, rule, checked), steps, checked); }});
  };
  const auto beside_array = [&](const char* name, const notation& words, const rules::life_like& rule, int steps) {
    beside_plain(name, soup_on(words), rule, steps, 2, "padded array", run_padded_array);
  };
  beside_bgolly("life-torus", "torus:4096x4096", "life", 2000, 100);
  beside_array("life-vast", {"torus:32768x32768"}, rules::conway, 192);
  beside_bgolly("life-odd-torus", "torus:4093x4099", "life", 2000, 100);
  beside_bgolly("life-odd-box", "box:4093x4099", "life", 2000, 100);
  beside_bgolly("life-odd-klein", "klein:4093x4099", "life", 2000, 100);
  beside_array("life-odd-moebius", {"moebius:4093x4099"}, rules::conway, 2000);
  beside_bgolly("rule-day-and-night", "torus:4096x4096", "B3678/S34678", 1000, 100);
  beside_bgolly("rule-diamoeba", "torus:4096x4096", "B35678/S5678", 1000, 100);
  beside_bgolly("rule-hex", "torus:4096x4096", "B2/S34H", 1000, 100);
  beside_bgolly("rule-star-wars", "torus:4096x4096", "345/2/4", 500, 2, "Generations");
  beside_bgolly("rule-brians-brain", "torus:4096x4096", "/2/3", 500, 2, "Generations");
  beside_bgolly("rule-isotropic", "torus:4096x4096", "B3/S2-i34q", 500, 100);
  beside_array("rule-triangles", {"torus:4096x4096", "triangle"}, {{4, 5}, {3, 4}}, 500);
  beside_bgolly("rule-bosco", "torus:1024x1024", "bosco", 1000, 100, "Larger than Life");

  // These soups soon die down. So they are kept on the dense engine, and within 1024 steps, past which it skips laps.
  const evolve_options dense{.engine = engine::dense, .threads = 1};
  const rules::life_like bays({5}, {4, 5});
  beside_plain("nd-256^3", soup_on({"torus:256^3"}), bays, 600, 2, "separable sums", run_separable_sums, dense);
  beside_plain("nd-32^4", soup_on({"torus:32^4"}), bays, 1000, 2, "separable sums", run_separable_sums, dense);
  beside_plain("nd-8^6", soup_on({"torus:8^6"}), bays, 1000, 2, "separable sums", run_separable_sums, dense);

  const rules::life_like lively({2, 3}, {2, 3});
  beside_plain("graph-geodesic", soup_on({"geodesic:300"}), lively, 500, 10, "adjacency loop", run_adjacency_loop);
  beside_plain("graph-penrose", soup_on({"penrose:12"}), lively, 500, 10, "adjacency loop", run_adjacency_loop);
}

constexpr int strip_side = 2048;

const auto around_the_strip = [](int cell) {
  std::vector<int> around;
  around.reserve(8);
  for (int k = 0; k < 9; ++k) {
    const int x = (cell % strip_side) + (k % 3) - 1;
    const int y = (cell / strip_side) + (k / 3) - 1;
    if (k == 4 || y < 0 || y >= strip_side) continue;
    around.push_back(((x + strip_side) % strip_side) +
                     (strip_side * (x < 0 || x == strip_side ? strip_side - 1 - y : y)));
  }
  return around;
};

void add_lambda_rows(std::vector<row>& table) {
  constexpr auto cells = std::views::iota(0, strip_side * strip_side);
  const maker strip = [=] { return document{world(finite(cells, around_the_strip), soup(0.5, 1)), rules::conway}; };
  table.push_back({"lambda-moebius", evolving(strip, 500, 10), "adjacency loop",
                   [=] { return scaled_up(run_adjacency_loop(strip().world, rules::conway, 10), 500, 10); }});

  const auto set_up = [=] {
    return population(world(finite(cells, around_the_strip), {0, 1, 2}) | evolve(rules::conway));
  };
  const auto one_pass = [=] {
    // One step from the same three cells, so that every neighbour is looked at.
    return std::ranges::count_if(cells, [](int cell) {
      const auto live = std::ranges::count_if(around_the_strip(cell), [](int other) { return other < 3; });
      return rules::conway(cell < 3, static_cast<int>(live));
    });
  };
  table.push_back(
      {"lambda-set-up", [=] { return timed(set_up); }, "one pass of it", [=] { return timed(one_pass); }, true});

  const maker bundled = soup_on({"torus:4096x4096", "", "B36/S23"});
  const maker by_hand = [=] {
    return document{bundled().world, [](bool alive, int live) { return live == 3 || live == (alive ? 2 : 6); }};
  };
  table.push_back(
      {"lambda-rule", evolving(by_hand, 1000, 1000), "the bundled rule", evolving(bundled, 1000, 1000), true});
}

side stepping_singly(const maker& make, int steps, const evolve_options& options) {
  return [=] {
    const document start = make();
    const auto history = start.world | generations(start.rule, 1, options);
    measurement result = timed([&] {
      for (const any_world& w : history) {
        if (w.generation() == steps) return population(w);
      }
      return std::int64_t{-1};
    });
    result.updates = static_cast<double>(start.world.topology().cells().size()) * steps;
    return result;
  };
}

void add_overhead_rows(std::vector<row>& table) {
  for (const std::string side : {"1024", "2048", "4096"}) {
    const maker make = soup_on({"torus:" + side + "^2"});
    table.push_back({"single-steps-" + side, stepping_singly(make, 1000, on_threads(1)), "one call",
                     evolving(make, 1000, 1000), true});
  }
  for (const auto& [name, topology] : {std::pair{"small-torus", "torus:64x64"}, {"small-box", "box:3^6"}}) {
    const maker make = soup_on({topology});
    table.push_back({name, evolving(make, 1, 1, {}), "the reference engine",
                     evolving(make, 1, 1, {.engine = engine::reference}), true});
  }
  const maker large = soup_on({"torus:8192x8192"});
  table.push_back(
      {"two-threads", evolving(large, 1000, 1000, on_threads(2)), "one thread", evolving(large, 1000, 1000), true});

  constexpr coordinate side = 8192;
  const auto cell_by_cell = [] {
    return std::ranges::count_if(std::views::iota(coordinate{0}, side * side),
                                 [state = soup(0.5, 1)](coordinate k) { return state(point{k % side, k / side}); });
  };
  table.push_back({"soup-and-count", [=] { return timed([&] { return population(large().world); }); }, "cell by cell",
                   [=] { return timed(cell_by_cell); }, true});
}

/// HashLife remembers, so each run is the first on its topology.
side once_from(const maker& make, std::int64_t steps, unsigned threads = 1) {
  return [=] {
    const document start = make();
    const auto began = std::chrono::steady_clock::now();
    const std::int64_t reached = population(start.world | evolve(start.rule, steps, on_threads(threads)));
    return measurement{std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count(), reached};
  };
}

void add_infinite_rows(std::vector<row>& table, const golly& peer) {
  const maker square = [] { return document{patch(infinite<2>(), 2048, soup(0.5, 1)), rules::conway}; };
  table.push_back({"plane-soup", once_from(square, 1000), "bgolly QuickLife",
                   [=] { return run_bgolly(peer.program, "QuickLife", temporary_rle(square()).path, 1000); }});

  table.push_back({"plane-two-threads", once_from(square, 1000, 2), "one thread", once_from(square, 1000), true});

  const auto from_collection = [&](const char* name, const char* file, const std::string& algorithm,
                                   std::int64_t steps) {
    const std::string path = peer.patterns + '/' + file;
    table.push_back({name, once_from([path] { return open_file(path); }, steps), "bgolly " + algorithm,
                     [=] { return run_bgolly(peer.program, algorithm, path, steps); }});
  };
  from_collection("plane-lidka", "Life/Methuselahs/lidka-predecessor.rle", "QuickLife", 30'000);
  from_collection("plane-metapixel", "HashLife/metapixel-galaxy.mc.gz", "HashLife", 1 << 20);
  from_collection("plane-catacryst", "HashLife/catacryst.mc", "HashLife", 1 << 24);
  from_collection("plane-novelty", "HashLife/unlimited-novelty.mc", "HashLife", 1 << 20);

  constexpr coordinate steps = 1000;
  const auto window_on = [](const std::function<space<point<2>>()>& make) -> side {
    return [make] {
      return timed([&make] {
        const auto start = world(make(), [state = soup(0.5, 1)](point<2> p) { return state(p); });
        return std::ranges::count(display(start | evolve(rules::conway, steps, on_threads(1)), {{0, 0}, {63, 63}}),
                                  '*');
      });
    };
  };
  const axis across_cone = axis::open(64 + (2 * steps)).from(-steps);
  table.push_back({"light-cone", window_on([] { return infinite<2>(); }), "its cone as a box",
                   window_on([=] { return grid({across_cone, across_cone}); }), true});
}

}  // namespace

std::vector<row> all_rows(const golly& peer) {
  std::vector<row> table;
  add_bounded_rows(table, peer);
  add_lambda_rows(table);
  add_own_code_rows(table);
  add_composing_rows(table);
  add_infinite_rows(table, peer);
  add_overhead_rows(table);
  add_soup_rows(table);
  add_cliff_rows(table);
  add_rank_rows(table);
  return table;
}

}  // namespace benchmark
