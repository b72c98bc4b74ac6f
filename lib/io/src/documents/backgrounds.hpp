#pragma once

#include <topolife/rule.hpp>
#include <topolife/world.hpp>

#include <cstdint>

// Files list the cells that differ from a background, which is not always the empty state.
namespace topolife::detail {

/// The background that Golly takes a file to have: alive under birth on zero, always if the rule also survives on a
/// full count, and otherwise in odd generations. `rule` must not be adaptive.
any_state golly_background(const any_space& topology, const any_rule& rule, std::int64_t generation);

/// The same world with `state` and the empty state exchanged everywhere.
any_world swapped(const any_world& w, any_state state);

}  // namespace topolife::detail
