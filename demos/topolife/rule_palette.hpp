#pragma once

#include <topolife/io/files.hpp>
#include <topolife/pictures/style.hpp>

/// The colour of each of a rule's states, in pictures and on the page. Its file may give its own.
inline std::vector<topolife::pictures::colour> palette_of(const topolife::any_rule& rule) {
  std::vector<topolife::pictures::colour> palette = topolife::pictures::palette_for(rule.states());
  for (std::size_t state = 0; const auto [red, green, blue] : topolife::colours_of(rule))
    palette.at(state++) = {red, green, blue};
  return palette;
}
