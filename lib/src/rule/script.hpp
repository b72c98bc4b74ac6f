#pragma once

#include <topolife/neighbourhood.hpp>

#include <algorithm>

// A rule is tried on every outcome of its draws and tests by being given a *script* of their answers.
namespace topolife::detail {

inline bool is_scripted(const question& asked) {
  return asked.what == question::kind::chance || asked.what == question::kind::test;
}

inline bool is_scripted_to_pass(const answered_questions& script, const question& asked) {
  return std::ranges::count(script, std::pair<question, std::size_t>(asked, 1)) > 0;
}

}  // namespace topolife::detail
