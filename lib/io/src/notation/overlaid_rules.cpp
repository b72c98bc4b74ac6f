// The strings that end in History, Super or Investigator.
#include <topolife/rules/many_states.hpp>
#include <topolife/topologies/stencils.hpp>

#include "arrangements.hpp"
#include "base/text/text.hpp"
#include "notation/rule_string.hpp"
#include "tables/overlays.hpp"

#include <bit>

namespace topolife::detail {
namespace {

/// In the order of `overlay_kind`.
constexpr std::array<std::string_view, 3> overlay_suffixes{"History", "Super", "Investigator"};

/// Null if it has none of them.
const std::string_view* suffix_of(std::string_view text) {
  const auto* const suffix = std::ranges::find_if(overlay_suffixes, [lower = lower_case(text)](std::string_view one) {
    return lower.size() > one.size() && lower.ends_with(lower_case(one));
  });
  return suffix == overlay_suffixes.end() ? nullptr : suffix;
}

rules::map_rule as_arrangements(const rule_string& base) {
  const std::array<stencil, 3> stencils{topologies::moore, topologies::hexagonal, topologies::von_neumann};
  const auto* const own = std::ranges::find(stencils, base.neighbours.value_or(topologies::moore));
  if (base.rule.states() != 2 || base.usual_dimensions != 2 || own == stencils.end() ||
      !(base.counting || base.arranged))
    fail("that suffix follows only a rule of two states, on Moore, hex or von Neumann neighbours of radius 1");
  if (base.arranged) return *base.arranged;
  const auto cells = static_cast<rules::map_rule::shape>(own - stencils.begin());
  const unsigned self = 1U << offsets_of(cells).size() / 2;
  return {cells,
          [&](unsigned around) { return (*base.counting)((around & self) != 0, std::popcount(around & ~self)); }};
}

}  // namespace

std::optional<rule_string> read_overlaid_rule(std::string_view text) {
  const std::string_view* const suffix = suffix_of(text);
  if (suffix == nullptr) return std::nullopt;
  text = trimmed(text.substr(0, text.size() - suffix->size()));
  if (suffix_of(text) != nullptr) fail("a rule takes only one of the suffixes History, Super and Investigator");
  const rule_string base = read_rule_string(text, {});
  const rules::map_rule plain = as_arrangements(base);
  if (plain.lives(0)) fail("a rule with birth on zero cannot take that suffix here");

  const stencil neighbours = map_string(plain).neighbours.value();
  const std::string spelt = spell_rule(base, neighbours, 2).text;
  const std::string name = concat(spelt == rules::conway.name() ? "Life" : spelt, *suffix);
  if (name == life_history_rule::name()) return rule_string{.rule = rules::life_history};
  const looked_up_rule rule = with_overlay(plain, static_cast<overlay_kind>(suffix - overlay_suffixes.data()), name);
  return rule_string{.rule = rule, .neighbours = neighbours, .dimensions = 2};
}

}  // namespace topolife::detail
