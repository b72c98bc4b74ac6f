#pragma once

#include <topolife/evolve.hpp>

#include "rule/bound_rule.hpp"

namespace topolife::detail {

/// For a rule of values, and a world that holds them.
world_data run_on_values(world_data now, const rule_ptr& rule, std::int64_t steps, const evolve_options& options);

engine_choice choose_for_values(const world_data& start, const bound_rule& rule, std::int64_t steps, engine wanted);

}  // namespace topolife::detail
