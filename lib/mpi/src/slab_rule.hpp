#pragma once

#include <topolife/rule.hpp>

#include "slabs.hpp"

namespace topolife::detail {

/// How many steps this rule can take between two refreshments of the halo.
std::int64_t steps_a_halo(const rule_data& rule, const slabs& cut);

/// The rule for one slab. If it takes the cell, it is never called on the halo, whose points may be off the lattice.
any_rule rule_for_slab(const rule_data& rule, const slabs& cut, const any_region& share);

}  // namespace topolife::detail
