#include <topolife/detail/few_cells.hpp>

#include "engines/light_cone/light_cone.hpp"

namespace topolife::detail {

std::vector<any_state> next_states(const any_space& where, const any_rule& rule, std::int64_t generation,
                                   const std::function<any_state(const any_cell&)>& state,
                                   std::span<const any_cell> cells) {
  const episode one_step{.rule = bind(rule, access::data(where)), .run = {generation, 1}};
  return trace_light_cone(*access::data(where), predicate{.at = state}, {&one_step, 1}, cells);
}

}  // namespace topolife::detail
