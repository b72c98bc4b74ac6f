#pragma once

#include <topolife/rules/counts.hpp>

#include <string>
#include <string_view>

// The pieces from which canonical rule strings are made.
namespace topolife::detail {

/// "5,13..17": every run of two or more is a range, joined by `dash`.
std::string spell_ranges(const rules::counts& list, std::string_view dash);

/// Digits where those can say it, and otherwise a form that cannot be taken for digits.
std::string spell(const rules::counts& list);

/// "B3/S23" for two states, and "23/3/4" for more.
std::string birth_and_survival(const std::string& born, const std::string& stay, int states);

}  // namespace topolife::detail
