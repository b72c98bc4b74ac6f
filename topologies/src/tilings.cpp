// The uniform tilings as data, and their names.

#include <topolife/topologies/stencils.hpp>
#include <topolife/topologies/tilings.hpp>

#include "base/text/message.hpp"
#include "base/text/text.hpp"
#include "base/threads/once.hpp"
#include "wallpaper.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <ranges>

namespace topolife {
namespace detail {
namespace {

using std::numbers::sqrt2;
using std::numbers::sqrt3;
using topologies::across;

struct semiregular_tiling {
  std::string_view figure;
  std::string_view name;
  std::string_view dual_name;
  wallpaper pattern;
};

/// Copies of a polygon at the corners of equilateral triangles.
constexpr wallpaper sixfold(int sides, double first_corner, double pitch) {
  return {sides, first_corner, pitch, pitch * sqrt3 / 2, true};
}

constexpr double sqrt7 = 2.6457513110645906;
constexpr double snub_angle = 19.106605350869094;  // Its tangent is sqrt3 / 5.
constexpr double snub_pitch = (1 + sqrt3) / sqrt2;

constexpr auto semiregular_tilings = std::to_array<semiregular_tiling>({
    {"3.6.3.6", "kagome", "rhombille", sixfold(6, 0, 2)},
    {"3.4.6.4", "rhombitrihexagonal", "deltoidal-trihexagonal", sixfold(6, 30, 1 + sqrt3)},
    {"3.3.3.3.6", "snub-hexagonal", "floret-pentagonal", sixfold(6, snub_angle, sqrt7)},
    {"3.12.12", "truncated-hexagonal", "triakis-triangular", sixfold(12, 15, 2 + sqrt3)},
    {"4.6.12", "truncated-trihexagonal", "kisrhombille", sixfold(12, 15, 3 + sqrt3)},
    {"4.8.8", "truncated-square", "tetrakis-square", {8, 22.5, 2 + sqrt2, 1 + (sqrt2 / 2), true}},
    {"3.3.4.3.4", "snub-square", "cairo", {4, 60, snub_pitch, snub_pitch, false}},
    {"3.3.3.4.4", "elongated-triangular", "prismatic-pentagonal", {4, 45, 1, 1 + (sqrt3 / 2), true}},
});

/// These have stencils already, and each is the dual of another.
struct regular_tiling {
  std::string_view figure;
  std::string_view name;
  std::string_view dual_of;
  stencil (*by_edges)();
  stencil (*by_corners)();
};

constexpr auto regular_tilings = std::to_array<regular_tiling>({
    {"4.4.4.4", "square", "4.4.4.4", [] { return topologies::von_neumann(1); }, [] { return topologies::moore(1); }},
    {"6.6.6", "hexagonal", "3.3.3.3.3.3", axial_hexagons, axial_hexagons},
    {"3.3.3.3.3.3", "triangular", "6.6.6", triangles_by_edges, triangles_by_corners},
});

constexpr auto other_tiling_names = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"trihexagonal", "kagome"},
    {"snub-trihexagonal", "snub-hexagonal"},
    {"cairo-pentagonal", "cairo"},
    {"floret", "floret-pentagonal"},
    {"prismatic", "prismatic-pentagonal"},
    {"deltoidal", "deltoidal-trihexagonal"},
    {"tetrakis", "tetrakis-square"},
    {"triakis", "triakis-triangular"},
});

/// The polygons round a vertex, from "3.3.4.3.4" or "3^2.4.3.4". Empty if the text is no such thing.
std::vector<int> read_figure(std::string_view text) {
  constexpr int most_at_a_vertex = 6;
  std::vector<int> polygons;
  for (const std::string_view item : split(text, ".")) {
    const std::size_t caret = std::min(item.find('^'), item.size());
    const std::optional<int> sides = parse_integer<int>(item.substr(0, caret));
    const std::optional<int> repeats = caret == item.size() ? 1 : parse_integer<int>(item.substr(caret + 1));
    if (!sides || !repeats || *repeats < 1 || *repeats > most_at_a_vertex) return {};
    polygons.insert(polygons.end(), static_cast<std::size_t>(*repeats), *sides);
  }
  return polygons;
}

/// A figure may start at any polygon, and go either way round.
bool is_figure(std::string_view text, std::string_view figure) {
  std::vector<int> wanted = read_figure(figure);
  const std::vector<int> given = read_figure(text);
  for (std::size_t turn = 0; turn < wanted.size(); ++turn) {
    if (given == wanted || std::ranges::equal(given, std::views::reverse(wanted))) return true;
    std::ranges::rotate(wanted, wanted.begin() + 1);
  }
  return false;
}

/// Each is made once, so that its copies are equal.
stencil semiregular_stencil(std::size_t row, bool is_dual, across shared) {
  static const std::array<once<stencil>, 4 * semiregular_tilings.size()> made;
  const bool by_corners = shared == across::corners;
  return made.at((4 * row) + (is_dual ? 2 : 0) + (by_corners ? 1 : 0)).get([&] {
    const semiregular_tiling& one = semiregular_tilings.at(row);
    return stencil_of(one.pattern, is_dual, shared,
                      concat(is_dual ? "V" : "", one.figure, by_corners ? ":corners" : ""));
  });
}

}  // namespace

std::optional<stencil> find_tiling(std::string_view name, across shared) {
  std::string wanted = lower_case(name);
  std::ranges::replace_if(wanted, [](char c) { return c == ' ' || c == '_'; }, '-');
  for (const auto& [other, usual] : other_tiling_names) {
    if (wanted == other) wanted = usual;
  }
  const auto is_dual_of = [&](std::string_view figure) {
    return wanted.starts_with('v') && is_figure(wanted.substr(1), figure);
  };

  for (const regular_tiling& one : regular_tilings) {
    if (wanted == one.name || is_figure(wanted, one.figure) || is_dual_of(one.dual_of)) {
      return shared == across::edges ? one.by_edges() : one.by_corners();
    }
  }
  for (std::size_t row = 0; row < semiregular_tilings.size(); ++row) {
    const semiregular_tiling& one = semiregular_tilings.at(row);
    const bool is_dual = wanted == one.dual_name || is_dual_of(one.figure);
    if (is_dual || wanted == one.name || is_figure(wanted, one.figure))
      return semiregular_stencil(row, is_dual, shared);
  }
  return std::nullopt;
}

}  // namespace detail

std::vector<topologies::tiling_name> topologies::tiling_names() {
  std::vector<tiling_name> names;
  names.reserve(detail::regular_tilings.size() + (2 * detail::semiregular_tilings.size()));
  for (const auto& one : detail::regular_tilings) names.push_back({std::string(one.figure), one.name});
  for (const auto& one : detail::semiregular_tilings) names.push_back({std::string(one.figure), one.name});
  for (const auto& one : detail::semiregular_tilings) names.push_back({detail::concat('V', one.figure), one.dual_name});
  return names;
}

stencil topologies::tiling(std::string_view name, across shared) {
  if (std::optional<stencil> found = detail::find_tiling(name, shared)) return *std::move(found);
  const auto both_names = [](const tiling_name& one) { return detail::concat(one.figure, " (", one.common, ')'); };
  detail::fail("there is no tiling ", detail::quote(name), "; the tilings are ",
               detail::joined(tiling_names(), ", ", both_names));
}

}  // namespace topolife
