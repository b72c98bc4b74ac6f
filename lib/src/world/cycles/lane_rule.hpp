#pragma once

#include <topolife/detail/soup_lanes.hpp>

#include "rule/bound_rule.hpp"

namespace topolife::detail {

/// The rule with a graph that the lanes can run, or null. For a rule that declares no states, the graph has what the
/// batch's first few soups show, and its last state is the blank of world/running/learning.cpp.
rule_ptr rule_for_lanes(const rule_ptr& rule, const soup_batch& batch);

world_data soup_in_batch(const topology_ptr& topology, const soup_batch& batch, std::size_t number);

}  // namespace topolife::detail
