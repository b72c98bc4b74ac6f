#pragma once

#include <topolife/pictures/style.hpp>
#include <topolife/state.hpp>

#include <array>

namespace topolife::detail {

using pictures::colour;

inline constexpr colour paper{252, 251, 248};

/// The colour that is `share` of the way from one to another.
colour mixed(colour from, colour to, double share);

/// A style's colour for every state, and for every density.
class inks {
 public:
  explicit inks(const pictures::style& look);

  colour of_state(any_state state) const { return states_[state]; }

  /// Any live cell at all leaves a mark, so that a lone glider still shows.
  colour of_density(double share) const;

  /// For the lines between cells on a solid, and a graph's links.
  colour of_lines() const { return mixed(states_[0], states_[1], 0.22); }

 private:
  std::array<colour, max_states> states_;
};

}  // namespace topolife::detail
