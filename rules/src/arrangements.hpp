#pragma once

#include <topolife/rules/map_rule.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace topolife::detail {

/// The rule's name in Hensel's notation, if it is isotropic on Moore's neighbourhood.
std::optional<std::string> hensel_name(const rules::map_rule& rule);

/// Lists like Hensel's, in which the counts 2 to 4 may take the letters o, m and p.
rules::map_rule isotropic_on_hexagons(std::string_view born, std::string_view stay, int states);

/// The rule whose table is `text`, in base 64.
rules::map_rule from_base64(std::string_view text, int states);

/// On hexagons, the rule that takes the row above for the row below, and the reverse. Other shapes come back alike.
rules::map_rule with_rows_exchanged(const rules::map_rule& rule);

/// Throws an error that names `rule` unless the topology is a lattice with exactly these offsets.
void require_offsets(const any_space& where, std::vector<any_point> offsets, std::string_view rule,
                     std::string_view needs);

/// The offsets that a shape reads, in reading order and with the centre among them.
std::vector<any_point> offsets_of(rules::map_rule::shape cells);

}  // namespace topolife::detail
