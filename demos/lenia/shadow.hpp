#pragma once

#include <topolife/core.hpp>
#include <topolife/topologies.hpp>

#include "terminal/animation.hpp"

#include <algorithm>

/// A bounded lattice, made small and flat enough for a screen: each character has the greatest state behind it.
inline auto shadow(const topolife::world<topolife::any_point, double>& w, terminal::screen_size screen) {
  const auto where = w.topology();
  const auto width = static_cast<std::size_t>(where.lattice()->axes()[0].length);
  const auto height = static_cast<std::size_t>(where.lattice()->axes()[1].length);
  std::vector<double> states(where.cells().size());
  copy_states(w, states);

  // A character is twice as tall as it is wide, and the caption and the border need room.
  constexpr std::size_t margin = 5;
  const auto room = [](std::size_t characters) { return std::max(characters, 2 * margin) - margin; };
  const std::size_t across = 1 + std::max((width - 1) / room(screen.columns), (height - 1) / (2 * room(screen.rows)));
  const std::size_t columns = 1 + ((width - 1) / across);
  const std::size_t rows = 1 + ((height - 1) / (2 * across));

  std::vector<double> shades(columns * rows);
  for (std::size_t k = 0; k < states.size(); ++k) {
    double& shade = shades[(k / width % height / (2 * across) * columns) + (k % width / across)];
    shade = std::max(shade, states[k]);
  }
  using topolife::coordinate;
  return from_states(topolife::topologies::box({static_cast<coordinate>(columns), static_cast<coordinate>(rows)}),
                     shades);
}
