// Golly opens a file whatever it has to leave out, and says nothing. These are the worlds that it would run as others.
#include <topolife/io/files.hpp>
#include <topolife/questions.hpp>
#include <topolife/rules/life_like.hpp>

#include "base/text/text.hpp"
#include "documents/backgrounds.hpp"
#include "notation/topology_string.hpp"
#include "patterns/pattern.hpp"

#include <algorithm>
#include <limits>

namespace topolife::detail {
namespace {

/// Why Golly would not continue a world. Empty if it would, or would refuse the file.
using mismatch = std::string;

mismatch in_three_dimensions(const lattice& grid) {
  const coordinate side = grid.axes()[0].length;
  if (side >= 3 && side <= largest_golly_cube && grid.axes() == std::vector(3, axis::wrapped(side))) return {};
  return concat("its only grids in three dimensions are cubic tori with sides from 3 to ", largest_golly_cube);
}

mismatch under_wide_rule(const lattice& grid, const std::string& suffix) {
  const auto is_roomy = [&grid](const axis& along) { return along.length >= 2 * grid.stencil().reach(0); };
  const bool is_plain = consists_of(suffix, ":PT,0123456789");
  if (suffix.empty() || (is_plain && std::ranges::all_of(grid.axes(), is_roomy))) return {};
  return "under Larger than Life its grids are plain boxes and tori, at least twice as long as the radius";
}

mismatch at_far_places(const any_world& w, const lattice& grid) {
  const std::optional<any_region> box = bounds(w);
  constexpr coordinate furthest = std::numeric_limits<std::int32_t>::max();
  for (std::size_t number = 0; box && number < 2; ++number) {
    if (grid.axes()[number].ends != gluing::unbounded) continue;
    if (std::max({-box->min[number], box->max[number], box->max[number] - box->min[number]}) >= furthest) {
      return "it reads runs and positions in 32 bits, and would lose cells; macrocell has no such limit";
    }
  }
  return {};
}

mismatch in_two_dimensions(const document& contents, const any_rule& rule, const lattice& grid, file_format format) {
  const any_world& w = contents.world;
  const std::optional<std::string> suffix = golly_suffix(grid);
  if (!suffix) return "it has no grid of this shape";
  if (format == file_format::cells) {
    const bool is_plain_life = suffix->empty() && notation_of(w.topology(), rule).rule == rules::conway.name();
    if (!is_plain_life) return "it reads plaintext as Life on the plane";
  }
  const bool fills_space = golly_background(w.topology(), rule, 1) != 0;
  if (fills_space && suffix->starts_with(":P")) return "under birth on zero it brings the outside of a box to life";
  if (!w.topology().is_finite() && background(w) != golly_background(w.topology(), rule, w.generation())) {
    return "it would take the background to be in another state";
  }
  if (grid.stencil().measure() && grid.stencil().reach(0) > 1) {
    if (mismatch found = under_wide_rule(grid, *suffix); !found.empty()) return found;
  }
  return format == file_format::rle ? at_far_places(w, grid) : "";
}

mismatch find_mismatch(const document& contents, file_format format) {
  const any_space topology = contents.world.topology();
  const std::optional<lattice>& grid = topology.lattice();
  if (!grid || format == file_format::text || format == file_format::coords || format == file_format::npy) return {};
  const any_rule rule = contents.rule.on(topology);
  const notation words = notation_of(topology, rule);
  if (words.rule.empty()) return {};  // That has a warning of its own.
  if (data_of(rule).is_timed || data_of(rule).reseed) return "it does not have this rule";
  if (!words.neighbours.empty()) return "it does not have these neighbours";
  if (format == file_format::rle3) return in_three_dimensions(*grid);
  return in_two_dimensions(contents, rule, *grid, format);
}

}  // namespace

std::optional<std::string> warning_about_golly(const document& contents, file_format format) {
  const mismatch found = find_mismatch(contents, format);
  if (found.empty()) return std::nullopt;
  return "topolife will resume this file, but Golly would not run it as the same world: " + found;
}

}  // namespace topolife::detail
