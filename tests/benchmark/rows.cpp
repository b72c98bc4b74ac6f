#include "rows.hpp"

#include <topolife/core.hpp>
#include <topolife/topologies.hpp>

#include "baselines.hpp"

#include <unistd.h>

#include <filesystem>
#include <ranges>

namespace benchmark {
namespace {

using namespace topolife;
using namespace topolife::topologies;

measurement run_ours(const document& start, std::int64_t steps, int runs = 3) {
  return best_of(runs, [&] { return population(start.world | evolve(start.rule, steps, {.threads = 1})); });
}

/// Runs stay within 1024 steps, since a longer one could skip laps of a cycle. The baseline goes only `baseline_steps`,
/// and the populations are compared there.
comparison on_finite(const document& start, int steps, int baseline_steps, const measurement& baseline) {
  const double updates = static_cast<double>(start.world.topology().cells().size()) * steps;
  return {run_ours(start, steps).seconds, baseline.seconds * steps / baseline_steps, updates,
          run_ours(start, baseline_steps, 1).population == baseline.population};
}

document soup_on(const notation& words, double density) {
  const setting where = parse_setting(words);
  return {world(where.topology, soup(density, 1)), where.rule};
}

struct temporary_rle {
  std::string path =
      (std::filesystem::temp_directory_path() / ("topolife-bench-" + std::to_string(getpid()) + ".rle")).string();

  explicit temporary_rle(const document& contents) { save_file(path, contents); }
  temporary_rle(const temporary_rle&) = delete;
  temporary_rle& operator=(const temporary_rle&) = delete;
  ~temporary_rle() { unlink(path.c_str()); }
};

/// Each run opens the file afresh, so that HashLife remembers nothing from the last.
comparison on_file(const std::string& bgolly, const std::string& algorithm, const std::string& file,
                   std::int64_t steps) {
  measurement best = run_ours(open_file(file), steps, 1);
  for (int run = 1; run < 3; ++run) best.seconds = std::min(best.seconds, run_ours(open_file(file), steps, 1).seconds);
  const measurement baseline = run_bgolly(bgolly, algorithm, file, steps);
  return {best.seconds, baseline.seconds, 0, best.population == baseline.population};
}

space<int> moebius_by_hand(int side) {
  return finite(std::views::iota(0, side * side), [side](int cell) {
    std::vector<int> around;
    for (int k = 0; k < 9; ++k) {
      const int x = (cell % side) + (k % 3) - 1;
      const int y = (cell / side) + (k / 3) - 1;
      if (k != 4 && y >= 0 && y < side)
        around.push_back(((x + side) % side) + (side * (x < 0 || x == side ? side - 1 - y : y)));
    }
    return around;
  });
}

comparison light_cone() {
  constexpr coordinate steps = 1000;
  const soup state(0.5, 1);
  const auto predicate = [state](point<2> p) { return state(p); };
  const auto count = [](const world<point<2>>& w) { return std::ranges::count(display(w, {{0, 0}, {63, 63}}), '*'); };
  const axis side = axis::open(64 + (2 * steps)).from(-steps);
  const measurement ours =
      best_of(3, [&] { return count(world(infinite<2>(), predicate) | evolve(rules::conway, steps)); });
  const measurement boxed = best_of(
      3, [&] { return count(world(grid({side, side}), predicate) | evolve(rules::conway, steps, {.threads = 1})); });
  return {ours.seconds, boxed.seconds, 0, ours.population == boxed.population};
}

}  // namespace

std::vector<row> all_rows(const std::string& bgolly) {
  std::vector<row> rows;
  const auto beside_bgolly = [&](const char* name, const notation& words, const char* algorithm, int steps,
                                 int baseline_steps) {
    rows.push_back({name, std::string("bgolly ") + algorithm, [=] {
                      const document start = soup_on(words, 0.5);
                      return on_finite(start, steps, baseline_steps,
                                       run_bgolly(bgolly, algorithm, temporary_rle(start).path, baseline_steps));
                    }});
  };
  beside_bgolly("torus-life", {"torus:4096x4096", "", "B3/S23"}, "QuickLife", 1000, 50);
  beside_bgolly("klein-life", {"klein:4093x4099", "", "B3/S23"}, "QuickLife", 1000, 50);
  beside_bgolly("torus-day-and-night", {"torus:4096x4096", "", "B3678/S34678"}, "QuickLife", 500, 50);
  beside_bgolly("torus-hex", {"torus:4096x4096", "", "B2/S34H"}, "QuickLife", 500, 50);
  beside_bgolly("torus-isotropic", {"torus:4096x4096", "", "B3/S2-i34q"}, "QuickLife", 100, 50);
  beside_bgolly("torus-generations", {"torus:4096x4096", "", "345/2/4"}, "Generations", 200, 2);
  beside_bgolly("torus-bosco", {"torus:1024x1024", "", "bosco"}, "Larger than Life", 1000, 100);

  const rules::life_like bays({5}, {4, 5});
  for (const auto& [name, steps] : {std::pair{"torus:256^3", 600}, {"torus:32^4", 1000}, {"torus:8^6", 1000}}) {
    rows.push_back({name, "separable sums", [name, steps, bays] {
                      const document start = soup_on({name, "", bays.name()}, 0.25);
                      return on_finite(start, steps, 2, run_separable_sums(start.world, bays, 2));
                    }});
  }

  const auto beside_loop = [&](const char* name, const std::function<any_space()>& make) {
    rows.push_back({name, "adjacency loop", [make] {
                      const rules::life_like rule({2, 3}, {2, 3});
                      const document start{world(make(), soup(0.5, 1)), rule};
                      return on_finite(start, 500, 10, run_adjacency_loop(start.world, rule, 10));
                    }});
  };
  beside_loop("lambda-moebius", [] { return moebius_by_hand(2048); });
  beside_loop("geodesic:300", [] { return geodesic(300); });
  beside_loop("penrose:12", [] { return penrose(12); });

  rows.push_back({"plane-soup", "bgolly QuickLife", [bgolly] {
                    return on_file(bgolly, "QuickLife",
                                   temporary_rle({patch(infinite<2>(), 2048, soup(0.5, 1)), rules::conway}).path, 1000);
                  }});
  const auto from_collection = [&](const char* name, const std::string& file, const char* algorithm,
                                   std::int64_t steps) {
    rows.push_back({name, std::string("bgolly ") + algorithm,
                    [=] { return on_file(bgolly, algorithm, "/usr/share/golly/Patterns/" + file, steps); }});
  };
  from_collection("lidka", "Life/Methuselahs/lidka-predecessor.rle", "QuickLife", 30'000);
  from_collection("metapixel-galaxy", "HashLife/metapixel-galaxy.mc.gz", "HashLife", 1 << 20);
  from_collection("catacryst", "HashLife/catacryst.mc", "HashLife", 1 << 24);
  from_collection("unlimited-novelty", "HashLife/unlimited-novelty.mc", "HashLife", 1 << 20);
  rows.push_back({"light-cone", "its cone as a box", light_cone});
  return rows;
}

}  // namespace benchmark
