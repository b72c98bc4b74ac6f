#pragma once

#include <topolife/rule.hpp>
#include <topolife/world.hpp>

#include <span>
#include <string>

namespace topolife::detail {

/// Every engine takes a rule's traits on trust, so agreement among them says nothing about those. This calls the
/// function itself on what `cells` see in `w`, and says how a trait is false; nothing if none is seen to be.
std::string false_trait(const any_rule& rule, const any_world& w, std::span<const any_cell> cells);

}  // namespace topolife::detail
