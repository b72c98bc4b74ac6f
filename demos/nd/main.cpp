// A random world in any number of dimensions, shown until a generation comes back.
#include <topolife/core.hpp>
#include <topolife/rules.hpp>
#include <topolife/topologies.hpp>

#include "terminal/demo_options.hpp"

#include <range/v3/view/take.hpp>

#include <iostream>

using namespace topolife;
using namespace topolife::topologies;

int main(int argc, char** argv) {
  terminal::demo demo{
      .title = "Life in n dimensions", .size = {3}, .rule = "scaled", .generations = 200, .dimensions = 6};
  return demo.run(argc, argv, [&] {
    const auto lengths = demo.size.size() == 1 ? std::vector(demo.dimensions, demo.size.front()) : demo.size;
    const auto start = as<any_state>(world(box(lengths), soup(0.5, demo.seed.value_or(0))));
    const any_rule rule = parse_rule(demo.rule);

    const std::optional<cycle> repeat = find_cycle(start, rule, demo.generations);
    const std::int64_t last = repeat ? repeat->start + repeat->period : demo.generations;
    terminal::animation screen(std::chrono::milliseconds(400));
    for (const auto& w : start | generations(rule) | ranges::views::take(last + 1)) {
      screen.show("generation " + std::to_string(w.generation()), display(w));
    }
    if (repeat) {
      std::cout << "generation " << last << " is generation " << repeat->start << " again\n";
    } else {
      std::cout << "nothing came back within " << last << " generations\n";
    }
  });
}
