#pragma once

#include <topolife/number_range.hpp>
#include <topolife/point.hpp>

#include <chrono>
#include <cstdint>
#include <optional>
#include <vector>

namespace topolife::detail {

/// An optional region that can also be given as its two corners, as `display` takes one.
struct optional_window : std::optional<any_region> {
  using optional::optional;
  optional_window(const std::optional<any_region>& box) : optional(box) {}
  optional_window(const any_point& min, const any_point& max) : optional(any_region{min, max}) {}
};

}  // namespace topolife::detail

namespace topolife::pictures {

struct colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  friend bool operator==(const colour&, const colour&) = default;
};

/// A colour for each state from empty up: distinct hues for a few states, and a fading ramp for many.
std::vector<colour> palette_for(int states);

struct style {
  /// The most pixels along either side, from 16 to 4096.
  int size = 800;
  /// The part of a lattice to show. By default it is all of each bounded axis, and the live cells along the others.
  detail::optional_window window{};
  /// The colours of states 0, 1, ...; those not given are taken from `palette_for(8)`, round and round.
  std::vector<colour> palette{};
  /// Draws a glued rectangle as the surface that it is: a Moebius strip, a Klein bottle, and so on.
  bool as_surface = false;
  /// How a solid is seen, in degrees: turned about the upright, and then tipped toward the viewer.
  double turn = 25;
  double tilt = 35;
  /// How long a GIF shows each world.
  std::chrono::milliseconds delay{80};
  /// A CSV also gets a column for each state below this.
  int counted_states = 0;
  /// For numbers; by default that of the whole run. With this or a map, even states from 0 to 255 are drawn as numbers.
  number_range range{};
  /// Two or more colours, spread evenly from the low end of the range to the high. By default numbers run from pale to
  /// dark or, if the range spans zero, from blue to red.
  std::vector<colour> colour_map{};
};

}  // namespace topolife::pictures
