// Life on hexagons: a ship of period 14, or, given a seed, a soup.
#include <topolife/core.hpp>
#include <topolife/rules.hpp>
#include <topolife/topologies.hpp>

#include "terminal/demo_options.hpp"

#include <range/v3/view/take.hpp>

using namespace topolife;
using namespace topolife::topologies;

int main(int argc, char** argv) {
  terminal::demo demo{.title = "Life on hexagons", .size = {24, 18}, .rule = "B2/S34H", .generations = 112};
  return demo.run(argc, argv, [&demo] {
    const auto hexagons = torus({demo.size.front(), demo.size.back()}, hexagonal);
    const auto ship = picture({"...***", ".*...*", "...**.", "......", ".**.*.", "*.....", "..*..."},
                              {demo.size.front() / 2, demo.size.back() / 2});
    const auto start = demo.seed ? world(hexagons, soup(0.4, *demo.seed)) : world(hexagons, ship);

    terminal::animation screen;
    const auto history = as<any_state>(start) | generations(parse_rule(demo.rule));
    for (const auto& w : history | ranges::views::take(demo.generations + 1)) {
      screen.show("generation " + std::to_string(w.generation()), display(w, {.dead = ".", .skewed = true}));
    }
  });
}
