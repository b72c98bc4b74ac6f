// Colours are worked out in Oklab (Ottosson, 2020), in which equal distances look about equally large. Our own maps
// change lightness at a steady rate, so that they read rightly in grey, and to eyes that confuse hues.
#include "colour_map.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

namespace topolife::detail {
namespace {

// These are in neither of our maps.
constexpr colour ink_of_nan{255, 0, 255};
constexpr colour ink_above_all{0, 0, 0};
constexpr colour ink_below_all{0, 255, 255};

struct oklab {
  double lightness;
  double a;
  double b;
};

oklab oklab_of(colour one) {
  const auto linear = [](double channel) {
    const double share = channel / 255;
    return share <= 0.04045 ? share / 12.92 : std::pow((share + 0.055) / 1.055, 2.4);
  };
  const double red = linear(one.red);
  const double green = linear(one.green);
  const double blue = linear(one.blue);
  const double l = std::cbrt((0.4122214708 * red) + (0.5363325363 * green) + (0.0514459929 * blue));
  const double m = std::cbrt((0.2119034982 * red) + (0.6806995451 * green) + (0.1073969566 * blue));
  const double s = std::cbrt((0.0883024619 * red) + (0.2817188376 * green) + (0.6299787005 * blue));
  return {(0.2104542553 * l) + (0.7936177850 * m) - (0.0040720468 * s),
          (1.9779984951 * l) - (2.4285922050 * m) + (0.4505937099 * s),
          (0.0259040371 * l) + (0.7827717662 * m) - (0.8086757660 * s)};
}

colour colour_of(const oklab& one) {
  const double l = std::pow(one.lightness + (0.3963377774 * one.a) + (0.2158037573 * one.b), 3);
  const double m = std::pow(one.lightness - (0.1055613458 * one.a) - (0.0638541728 * one.b), 3);
  const double s = std::pow(one.lightness - (0.0894841775 * one.a) - (1.2914855480 * one.b), 3);
  const auto channel = [](double linear) {
    const double share = linear <= 0.0031308 ? 12.92 * linear : (1.055 * std::pow(linear, 1 / 2.4)) - 0.055;
    return static_cast<std::uint8_t>(std::lround(255 * std::clamp(share, 0.0, 1.0)));
  };
  return {channel((4.0767416621 * l) - (3.3077115913 * m) + (0.2309699292 * s)),
          channel((-1.2684380046 * l) + (2.6097574011 * m) - (0.3413193965 * s)),
          channel((-0.0041960863 * l) - (0.7034186147 * m) + (1.7076147010 * s))};
}

oklab with_hue(double lightness, double chroma, double degrees) {
  const double hue = degrees * std::numbers::pi / 180;
  return {lightness, chroma * std::cos(hue), chroma * std::sin(hue)};
}

/// From sand through green and teal to indigo.
oklab on_rising_map(double share) {
  return with_hue(0.93 - (0.66 * share), 0.035 + (0.065 * std::sin(0.75 * std::numbers::pi * share)),
                  95 + (195 * share));
}

/// From blue at -1, through pale grey, to red at 1.
oklab on_diverging_map(double side) {
  const double strength = std::abs(side);
  return with_hue(0.93 - (0.5 * strength), 0.14 * std::sin(0.55 * std::numbers::pi * strength),
                  side < 0 ? 240 + (22 * strength) : 55 - (30 * strength));
}

oklab between_stops(const std::vector<colour>& stops, double share) {
  const double along = share * static_cast<double>(stops.size() - 1);
  const std::size_t first = std::min(static_cast<std::size_t>(along), stops.size() - 2);
  const oklab from = oklab_of(stops[first]);
  const oklab to = oklab_of(stops[first + 1]);
  const double rest = along - static_cast<double>(first);
  return {std::lerp(from.lightness, to.lightness, rest), std::lerp(from.a, to.a, rest), std::lerp(from.b, to.b, rest)};
}

std::function<oklab(double share)> map_for(const pictures::style& look, const number_span& scale) {
  if (!look.colour_map.empty()) return std::bind_front(between_stops, look.colour_map);
  if (scale.low >= 0 || scale.high <= 0) return on_rising_map;
  // Numbers as far from zero are as dark, so the nearer end stops short of the map's.
  const double furthest = std::max(-scale.low, scale.high);
  return [=](double share) { return on_diverging_map(std::lerp(scale.low / furthest, scale.high / furthest, share)); };
}

}  // namespace

number_inks::number_inks(const pictures::style& look, const number_span& found)
    : scale_(scale_for(look.range, found)), lines_(inks(look).of_lines()) {
  const auto map = map_for(look, scale_);
  for (std::size_t shade = 0; shade < shades_.size(); ++shade)
    shades_.at(shade) = colour_of(map(static_cast<double>(shade) / static_cast<double>(shades_.size() - 1)));
}

colour number_inks::of_number(double number) const {
  if (std::isnan(number)) return ink_of_nan;
  if (std::isinf(number)) return number > 0 ? ink_above_all : ink_below_all;
  const double shade = scale_.share_of(number) * static_cast<double>(shades_.size() - 1);
  return shades_[static_cast<std::size_t>(std::lround(shade))];
}

std::vector<colour> number_inks::of_numbers(std::span<const double> numbers) const {
  std::vector colours(numbers.size() + 1, lines_);
  std::ranges::transform(numbers, colours.begin(), [this](double number) { return of_number(number); });
  return colours;
}

}  // namespace topolife::detail
