#pragma once

#include <topolife/detail/world_data.hpp>

#include "team.hpp"

// Between whole worlds and spread ones. All of these confer.
namespace topolife::detail {

world_data draw_in_place(const team_ptr& ranks, const topology_ptr& topology, const predicate& state);

/// Only the leader's cells and generation count.
world_data deal_from_leader(const team_ptr& ranks, const world_data& whole);

}  // namespace topolife::detail
