#include <topolife/rules/life_like.hpp>

#include "decay.hpp"
#include "spelling.hpp"

#include <algorithm>

namespace topolife {
namespace rules {

std::string life_like::name() const {
  return detail::birth_and_survival(detail::spell(born_), detail::spell(stay_), 2);
}

life_like scaled(std::size_t dimensions, const scaled_bounds& bounds) {
  if (dimensions < 1 || dimensions > max_dimensions) {
    detail::fail("the scaled rule is for 1 to ", max_dimensions, " dimensions, not ", dimensions);
  }
  const int half = 1 << (dimensions - 1);
  const auto range = [](int fewest, int most) { return between(fewest, std::max(fewest, most)); };
  return {range(bounds.fewest_to_be_born.value_or(half + 1), bounds.most_to_be_born.value_or((2 * half) - 1)),
          range(bounds.fewest_to_stay.value_or(half), bounds.most_to_stay.value_or((2 * half) - 1))};
}

decaying::decaying(life_like rule, int states) : rule_(std::move(rule)), states_(detail::checked_states(states)) {}

any_state decaying::operator()(any_state self, int live_neighbours) const {
  return detail::decayed(self, self <= 1 && rule_(self == 1, live_neighbours), states_);
}

std::string decaying::name() const {
  return detail::birth_and_survival(detail::spell(rule_.born()), detail::spell(rule_.stay()), states_);
}

}  // namespace rules

any_rule detail::default_rule::on(const any_space& where) {
  const std::optional<lattice>& grid = where.lattice();
  if (grid && grid->stencil() == stencil::ball(stencil::norm::chebyshev, 1)) return rules::scaled(grid->dimensions());
  return rules::conway;
}

}  // namespace topolife
