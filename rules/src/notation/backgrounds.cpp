#include "notation/backgrounds.hpp"

#include <topolife/census.hpp>
#include <topolife/evolve.hpp>

namespace topolife::detail {

any_state golly_background(const any_space& topology, const any_rule& rule, std::int64_t generation) {
  const std::optional<lattice>& grid = topology.lattice();
  if (!grid || grid->dimensions() != 2 || rule.states() != 2 || rule.name().empty()) return 0;

  // Two cells each way hold a tile of each parity, and on a torus they see what a uniform plane shows.
  const any_space patch(lattice({axis::wrapped(2), axis::wrapped(2)}, grid->stencil()));
  const auto fills = [&](bool state) {
    return population(any_world(patch, [state](const any_cell& /*cell*/) { return state; }) | evolve(rule)) == 4;
  };
  return fills(false) && (fills(true) || generation % 2 != 0) ? 1 : 0;
}

any_world swapped(const any_world& w, any_state state) {
  if (state == 0) return w;
  const auto exchange = [state](any_state self, int /*live_neighbours*/) -> any_state {
    if (self == state) return 0;
    return self == 0 ? state : self;
  };
  const int states = state == 1 && w == any_world(as<bool>(w)) ? 2 : max_states;
  return (w | evolve(declared(exchange, {.states = states, .seen_as = {0}}))).renumbered(w.generation());
}

}  // namespace topolife::detail
