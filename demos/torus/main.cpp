// A glider crosses the edges of a torus and comes home. Given a seed, a soup runs until it repeats.
#include <topolife/core.hpp>
#include <topolife/rules.hpp>
#include <topolife/topologies.hpp>

#include "terminal/demo_options.hpp"

#include <range/v3/view/take.hpp>

#include <iostream>

using namespace topolife;
using namespace topolife::topologies;

int main(int argc, char** argv) {
  terminal::demo demo{.title = "A glider on a torus", .size = {24, 12}, .rule = "B3/S23", .generations = 500};
  return demo.run(argc, argv, [&demo] {
    const auto surface = torus({demo.size.front(), demo.size.back()});
    const auto glider = picture({".*.", "..*", "***"});
    const auto start = as<any_state>(demo.seed ? world(surface, soup(0.4, *demo.seed)) : world(surface, glider));
    const any_rule rule = parse_rule(demo.rule);

    const std::optional<cycle> lap = find_cycle(start, rule, demo.generations);
    const std::int64_t last = lap ? lap->start + lap->period : demo.generations;
    terminal::animation screen;
    for (const auto& w : start | generations(rule) | ranges::views::take(last + 1)) {
      screen.show("generation " + std::to_string(w.generation()), display(w, {.dead = "."}));
    }
    if (lap) std::cout << "home again: generation " << last << " is generation " << lap->start << '\n';
  });
}
