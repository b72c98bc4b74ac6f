#include "documents/backgrounds.hpp"

#include <topolife/combine.hpp>
#include <topolife/evolve.hpp>
#include <topolife/questions.hpp>

namespace topolife::detail {

any_state golly_background(const any_space& topology, const any_rule& rule, std::int64_t generation) {
  const std::optional<lattice>& grid = topology.lattice();
  if (!grid || grid->dimensions() != 2 || rule.states() != 2 || rule.name().empty() || data_of(rule).is_timed) return 0;

  // One period holds a cell of each class, and on a torus they see what a uniform plane shows.
  const stencil& shape = grid->stencil();
  const any_space patch(lattice({axis::wrapped(shape.period(0)), axis::wrapped(shape.period(1))}, shape));
  const auto fills = [&](bool state) {
    return population(any_world(patch, [state](const any_cell& /*cell*/) { return state; }) | evolve(rule)) ==
           shape.period(0) * shape.period(1);
  };
  return fills(false) && (fills(true) || generation % 2 != 0) ? 1 : 0;
}

any_world swapped(const any_world& w, any_state state) {
  if (state == 0) return w;
  return w | mapped([state](any_state self) -> any_state {
           if (self == state) return 0;
           return self == 0 ? state : self;
         });
}

}  // namespace topolife::detail
