// Worlds and rules put together, each beside steps of Life on the same grid.

#include <topolife/core.hpp>
#include <topolife/rules.hpp>
#include <topolife/topologies.hpp>

#include "rows.hpp"

namespace benchmark {
namespace {

using namespace topolife;

using board = world<point<2>>;

/// The two sides do different work, so only their times are compared.
side timed_on(coordinate side_length, const std::function<void(const board&, const board&)>& job) {
  return [=] {
    const auto grid = topologies::torus({side_length, side_length});
    return timed([&job, one = board(grid, soup(0.5, 1)), other = board(grid, soup(0.5, 2))] {
      job(one, other);
      return 0;
    });
  };
}

side steps_of(const any_rule& rule, coordinate side_length, int steps) {
  return timed_on(side_length, [step = evolve(rule, steps, {.threads = 1})](const board& w, const board& /*other*/) {
    std::ignore = w | step;
  });
}

}  // namespace

void add_composing_rows(std::vector<row>& table) {
  constexpr coordinate large = 2048;
  const auto add = [&table](const char* name, const std::function<void(const board&, const board&)>& job) {
    table.push_back({name, timed_on(large, job), "20 steps of Life", steps_of(rules::conway, large, 20), true});
  };
  add("compose-combine",
      [](const board& one, const board& other) { std::ignore = combine(one, other, std::not_equal_to{}); });
  add("compose-mapped", [](const board& w, const board& /*other*/) {
    std::ignore = w | mapped([](bool alive) { return alive ? 2 : 1; });
  });
  add("compose-moved", [](const board& w, const board& /*other*/) { std::ignore = w | moved({101, -37}); });
  add("compose-histogram", [](const board& w, const board& /*other*/) { histogram(w); });
  add("compose-copy-states",
      [bytes = std::make_shared<std::vector<any_state>>()](const board& w, const board& /*other*/) {
        bytes->resize(large * large);
        copy_states(w, *bytes);
      });

  const auto drowsy = [](bool alive, int live, moment now) {
    return now.chance(0.9) ? live == 3 || (alive && live == 2) : alive;
  };
  for (const auto& [name, rule] :
       {std::pair{"chance-bundled", rules::asynchronous(rules::conway, 0.9)}, {"chance-lambda", any_rule(drowsy)}}) {
    table.push_back({name, steps_of(rule, 1024, 300), "Life with no chance", steps_of(rules::conway, 1024, 300), true});
  }
}

}  // namespace benchmark
