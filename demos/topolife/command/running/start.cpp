#include "command/running/start.hpp"

#include <topolife/core.hpp>
#include <topolife/detail/rule_name.hpp>
#include <topolife/rules/combinators.hpp>

#include "command/output/output_checks.hpp"
#include "command/running/crew.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <iostream>

namespace command {

using namespace topolife;

namespace {

bool looks_like_apgcode(std::string_view text) {
  return text.starts_with('x') && text.find('_') != std::string_view::npos &&
         text.find_first_of("./") == std::string_view::npos;
}

document unless_endangered(const request& wanted, detail::opened_document opened) {
  protect_pattern(wanted, opened);
  return std::move(opened.contents);
}

/// Off a lattice, the command's endless topologies grow by a steady ratio from one ring of cells to the next.
double cells_within(const any_space& topology, std::int64_t radius) {
  constexpr double enough_to_tell = 5000;
  double inner = 1;
  for (std::int64_t near = 1; near <= radius; ++near) {
    const auto outer = static_cast<double>(cells_near(topology, {*topology.origin()}, near).size());
    if (outer > enough_to_tell) return outer * std::pow(outer / inner, static_cast<double>(radius - near));
    inner = outer;
  }
  return inner;
}

/// Throws at once if a soup of this radius around the origin is hopeless, as it soon is on the hyperbolic plane. One
/// that is only very large is refused too, unless the radius `was_given`.
void require_modest_patch(const any_space& topology, std::int64_t radius, bool was_given) {
  if (topology.lattice() || topology.is_finite() || !topology.origin()) return;
  constexpr double bytes_a_cell = 100;
  constexpr double most_unasked = 2e6;
  const double cells = cells_within(topology, radius);
  const bool fits = cells * bytes_a_cell <= static_cast<double>(memory_budget());
  if (fits && (was_given || cells <= most_unasked)) return;
  throw limit_error(
      fmt::format("a soup of radius {} would have about {:.1e} cells here, which is {}; give a smaller --radius{}",
                  radius, cells, fits ? "very slow to run" : "more than the memory budget allows",
                  fits ? fmt::format(", or --radius {} to go on", radius) : ""));
}

}  // namespace

document open_pattern(const request& wanted) {
  if (wanted.file == "-")
    return unless_endangered(wanted,
                             detail::read_with_origin(std::cin, wanted.words, "standard input", wanted.reading));
  if (std::error_code ignored; !std::filesystem::exists(wanted.file, ignored)) {
    if (std::ranges::count(named_patterns(), wanted.file, &catalogue_entry::name) > 0)
      return open_named(wanted.file, wanted.words, wanted.reading);
    if (looks_like_apgcode(wanted.file)) return parse_document(wanted.file, wanted.words, wanted.reading);
    if (wanted.file.find_first_of("./") == std::string::npos)
      throw error(wanted.file + ": there is no such file, and `topolife patterns` has no such name");
  }
  return unless_endangered(wanted, detail::open_with_origin(wanted.file, wanted.words, wanted.reading));
}

document soup_start(const request& wanted, const setting& where, std::uint64_t seed) {
  const soup state(wanted.density.value_or(0), seed);
  const any_space& topology = where.topology;
  require_modest_patch(topology, wanted.radius, wanted.has_radius);
  // A rule that is hopeless here is refused before any cells are drawn.
  if (topology.lattice() && !topology.is_finite()) choose_engine(any_world(topology), where.rule);
  return {topology.is_finite() ? world(topology, state) : patch(topology, wanted.radius, state),
          with_chance(wanted, where.rule, seed),
          {},
          where.warnings};
}

any_rule with_chance(const request& wanted, any_rule rule, std::uint64_t seed) {
  if (wanted.synchrony) rule = rules::asynchronous(rule, *wanted.synchrony, seed);
  return wanted.noise ? rules::noisy(rule, *wanted.noise, seed) : rule;
}

document with_chance(const request& wanted, document opened) {
  using form = detail::rule_name::form;
  const detail::rule_name own =
      wanted.words.rule.empty() ? detail::own_rule_name(opened.rule.name()) : detail::rule_name{};
  if ((wanted.synchrony && own.has(form::asynchronous)) || (wanted.noise && own.has(form::noisy))) {
    throw error("the file's rule, " + opened.rule.name() +
                ", has its chance already; give no flag to resume it, or -r to replace it");
  }
  opened.rule = with_chance(wanted, opened.rule, wanted.seed);
  return opened;
}

document crew::open(const request& wanted) const {
  if (wanted.density) return soup_start(wanted, parse_setting(wanted.words, wanted.reading), wanted.seed);
  return with_chance(wanted, open_pattern(wanted));
}

}  // namespace command
