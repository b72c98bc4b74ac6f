#pragma once

#include <topolife/rules/map_rule.hpp>

#include "tables/looked_up_rule.hpp"

namespace topolife::detail {

/// Golly's ways of adding states to a two-state rule, in which its pattern lives on much as before.
enum class overlay_kind : std::uint8_t { history, super, investigator };

looked_up_rule with_overlay(const rules::map_rule& base, overlay_kind kind, std::string name);

}  // namespace topolife::detail
