#include <topolife/rules/larger_than_life.hpp>

#include "decay.hpp"
#include "spelling.hpp"

namespace topolife::rules {

larger_than_life::larger_than_life(stencil neighbours, life_like rule, int states)
    : neighbours_(std::move(neighbours)), rule_(std::move(rule)), states_(detail::checked_states(states)) {
  constexpr coordinate largest_radius = 500;
  if (!neighbours_.measure()) detail::fail("Larger than Life needs a Moore, von Neumann or circular neighbourhood");
  if (neighbours_.reach(0) > largest_radius) {
    detail::fail("Larger than Life has a radius of at most ", largest_radius, ", not ", neighbours_.reach(0));
  }
}

any_rule larger_than_life::on(const any_space& where) const {
  if (const auto& grid = where.lattice(); !grid || grid->stencil() != neighbours_) {
    detail::fail("the rule ", name(), " needs a lattice with its own neighbourhood; make one with its neighbours()");
  }
  return decaying(rule_, states_);
}

std::string larger_than_life::name() const {
  using detail::concat;
  const auto measure = neighbours_.measure();
  const char round = measure == stencil::norm::manhattan ? 'N' : 'C';
  const std::string shape = concat(",N", measure == stencil::norm::chebyshev ? 'M' : round);
  const auto& born = rule_.born().intervals();
  const auto& stay = rule_.stay().intervals();
  if (born.size() == 1 && stay.size() == 1) {
    return concat('R', neighbours_.reach(0), ",C", states_ == 2 ? 0 : states_, ",M0,S", stay[0].first, "..",
                  stay[0].last, ",B", born[0].first, "..", born[0].last, shape);
  }
  return concat('R', neighbours_.reach(0), ",C", states_, ",S", detail::spell_ranges(rule_.stay(), "-"), ",B",
                detail::spell_ranges(rule_.born(), "-"), shape);
}

}  // namespace topolife::rules
