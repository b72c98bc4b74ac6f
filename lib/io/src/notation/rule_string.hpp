#pragma once

#include <topolife/detail/rule_name.hpp>
#include <topolife/io/notation.hpp>
#include <topolife/rules/life_like.hpp>
#include <topolife/rules/map_rule.hpp>

#include "notation/rule_finder.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace topolife::detail {

/// All that a rule string says.
struct rule_string {
  any_rule rule = rules::by_default;
  /// Set if the rule only counts, in which case `rule` is this, with decay if it has more than two states.
  std::optional<rules::life_like> counting{};
  /// Set if the rule is a table of arrangements.
  std::optional<rules::map_rule> arranged{};
  /// What it is written for, where it says.
  std::optional<stencil> neighbours{};
  /// It only needs those neighbours, and runs where there are others too.
  bool takes_more_neighbours = false;
  std::size_t dimensions = 0;
  /// The dimension that it suggests when nothing else gives one.
  std::size_t usual_dimensions = 2;
  /// Golly's suffix, from its colon.
  std::string grid{};
  /// As it was written, for errors.
  std::string text{};
};

rule_string counting_string(rules::life_like counting, int states, std::optional<stencil> neighbours = {},
                            std::size_t dimensions = 0);

/// Errors quote the whole string.
rule_string read_rule_string(std::string_view text, const rule_finder& files);

rule_string map_string(const rules::map_rule& rule);

/// A rule with the suffix History, Super or Investigator; nothing for any other string.
std::optional<rule_string> read_overlaid_rule(std::string_view text);

/// The rule of a string that starts with "MAP" and has no grid; nothing for any other string.
std::optional<rules::map_rule> read_map_rule(std::string_view text);

/// The forms with B and S, or with slashes alone. `text` is in lower case.
rule_string read_birth_and_survival(std::string_view text);

/// The forms that belong to other programs; nothing if `text`, in lower case, is none of them.
std::optional<rule_string> read_wide_rule(std::string_view text);
std::optional<rule_string> read_spatial_rule(std::string_view text);

std::optional<rule_string> read_margolus_rule(std::string_view text);

/// "A|B", "noisy(A,0.01,7)" and the like.
rule_string read_composed_rule(const rule_name& name, const rule_finder& files);

/// Decimal counts and ranges between commas: "4,6..9" or "4,6-9".
rules::counts read_count_list(std::string_view list);
int read_count(std::string_view digits);

/// The canonical string, with the neighbours in it if some form can say them; and whether they are.
struct spelt_rule {
  std::string text;
  bool implies_neighbours;
  std::size_t usual_dimensions = 2;
};
spelt_rule spell_rule(const rule_string& parsed, const std::optional<stencil>& neighbours, std::size_t dimensions);

/// The rule, made to refuse a topology that the string does not fit.
any_rule checked_rule(rule_string parsed);

/// The stencils of Golly's 3-d script, by their letters.
std::optional<stencil> spatial_stencil(char letter);

/// The most live neighbours that a cell can count, by their weights.
int highest_count(const lattice& grid);

}  // namespace topolife::detail
