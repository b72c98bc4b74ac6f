// Ordinary jobs beside like ones, which they should cost about as much as.

#include <topolife/core.hpp>
#include <topolife/pictures.hpp>
#include <topolife/rules.hpp>
#include <topolife/topologies.hpp>

#include "rows.hpp"

#include <chrono>
#include <sstream>

namespace benchmark {
namespace {

using namespace topolife;

using start_maker = std::function<document()>;

start_maker classic(const char* name, const notation& words = {}) {
  return [=] { return open_named(name, words); };
}

start_maker half_full(const notation& words) {
  return [=] {
    const setting where = parse_setting(words);
    return document{world(where.topology, soup(0.5, 1)), where.rule};
  };
}

/// Engines remember, so a job is timed only once. The two sides do different work, and only their times are compared.
side once(const start_maker& make, const std::function<void(const document&)>& job) {
  return [=] {
    const document start = make();
    const auto began = std::chrono::steady_clock::now();
    job(start);
    return measurement{std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count()};
  };
}

side running(const start_maker& make, std::int64_t steps) {
  return once(make,
              [steps](const document& start) { population(start.world | evolve(start.rule, steps, {.threads = 1})); });
}

side population_curve(std::int64_t stride) {
  return once(classic("gun"), [stride](const document& start) {
    constexpr std::int64_t points = 10'000;
    for (const any_world& w : start.world | generations(start.rule, stride, {.threads = 1})) {
      population(w);
      if (w.generation() == stride * points) break;
    }
  });
}

side searching_for_a_cycle(const char* name) {
  return once(classic(name), [](const document& start) { find_cycle(start.world, start.rule); });
}

side reading_edges() {
  return [] {
    std::stringstream text;
    for (std::int64_t k = 0; k < 800'000; ++k)
      text << 'n' << k % 200'003 << " n" << ((k * 7919) + (k / 9)) % 199'999 << '\n';
    return once(classic("glider"), [&text](const document& /*unused*/) {
      population(world(topologies::read_graph(text), soup(0.4)) | evolve(rules::conway, 1, {.threads = 1}));
    })();
  };
}

}  // namespace

void add_cliff_rows(std::vector<row>& table) {
  const auto add = [&table](const std::string& name, const side& job, const char* like_name, const side& like) {
    table.push_back({"cliff-" + name, job, like_name, like, true});
  };
  const auto beside_the_plane = [&](const char* name, const char* pattern, const notation& words, std::int64_t steps) {
    add(name, running(classic(pattern, words), steps), "the plane",
        running(classic(pattern, {"", "", words.rule}), steps));
  };
  beside_the_plane("big-torus", "acorn", {"torus:10000x10000"}, 5000);
  beside_the_plane("growing", "acorn", {"torus:16400x16400", "", "B2/S"}, 500);
  beside_the_plane("blinking", "blinker", {"torus:20000x20000"}, 1'000'000'000);
  beside_the_plane("tube", "glider", {"torus:infx64"}, 1'000'000'000'000);
  beside_the_plane("far-neighbour", "glider", {"", "offsets:1000000,1000000", "B1/S"}, 10);

  add("thin-klein", running(half_full({"klein:3x3000000"}), 100), "a torus",
      running(half_full({"torus:3x3000000"}), 100));
  const auto wide = [](const std::string& shape) {
    return running(half_full({"torus:1000x1000", "", "R50,C0,M0,S2000..4799,B2500..3700," + shape}), 50);
  };
  add("diamond", wide("NN"), "a square", wide("NM"));
  add("curve", population_curve(32), "longer strides", population_curve(1 << 17));

  const auto beside_life = [&](const char* name, const side& job) {
    add(name, job, "life-torus", running(half_full({"torus:4096x4096"}), 2000));
  };
  beside_life("disc", running(half_full({"torus:2000x2000", "", "R500,C0,M1,S300000..580000,B310000..450000,NC"}), 10));
  beside_life("no-cycle-ship", searching_for_a_cycle("r-pentomino"));
  beside_life("no-cycle-gun", searching_for_a_cycle("gun"));
  beside_life("eight-dimensions", running(classic("glider", {"infinite:8d", "", "B3/S23"}), 6));
  beside_life("edge-list", reading_edges());
  beside_life("film", once(half_full({"torus:4096x4096"}), [](const document& start) {
                pictures::recording film(pictures::image_format::gif);
                for (any_world w = start.world; w.generation() <= 300; w = w | evolve(start.rule, 1, {.threads = 1}))
                  film.add(w);
                std::ignore = film.bytes();
              }));
}

}  // namespace benchmark
