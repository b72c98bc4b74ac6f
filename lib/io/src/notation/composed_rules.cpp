// The strings for rules that are made of others, "A|B" and "noisy(A,0.01,7)", and for Margolus rules.

#include <topolife/rules/combinators.hpp>
#include <topolife/topologies/stencils.hpp>

#include "base/text/text.hpp"
#include "notation/rule_string.hpp"
#include "notation/topology_string.hpp"

namespace topolife::detail {
namespace {

/// A part that only needs its neighbours gives way to one that must have just its own, or that needs more.
void join_neighbours(const rule_string& part, rule_string& whole) {
  if (!part.neighbours) return;
  if (whole.neighbours && !whole.takes_more_neighbours) {
    if (!part.takes_more_neighbours && whole.neighbours != part.neighbours)
      fail("its parts are for different neighbours");
    return;
  }
  if (whole.neighbours && part.takes_more_neighbours && part.neighbours->size(2) <= whole.neighbours->size(2)) return;
  whole.neighbours = part.neighbours;
  whole.takes_more_neighbours = part.takes_more_neighbours;
}

any_rule combined(const rule_name& name, const std::vector<any_rule>& pieces) {
  switch (name.kind) {
    case rule_name::form::asynchronous: return rules::asynchronous(pieces.front(), name.probability, name.seed);
    case rule_name::form::noisy: return rules::noisy(pieces.front(), name.probability, name.seed);
    case rule_name::form::second_order: return rules::second_order(pieces.front());
    default: return rules::alternating(pieces);
  }
}

}  // namespace

rule_string read_composed_rule(const rule_name& name, const rule_finder& files) {
  if (name.kind == rule_name::form::plain) return read_rule_string(name.text, files);
  // The whole is written for whatever space its parts are.
  rule_string whole;
  std::vector<any_rule> pieces;
  for (const rule_name& one : name.parts) {
    const rule_string part = read_composed_rule(one, files);
    if (pieces.empty()) whole.usual_dimensions = part.usual_dimensions;
    join_neighbours(part, whole);
    whole.dimensions = std::max(whole.dimensions, part.dimensions);
    pieces.push_back(checked_rule(part));
  }
  whole.rule = combined(name, pieces);
  whole.text = whole.rule.name();
  return whole;
}

std::optional<rule_string> read_margolus_rule(std::string_view text) {
  if (!(consume(text, "ms,d") || consume(text, "m")) || text.empty() || !consists_of(text, "0123456789,;"))
    return std::nullopt;
  const std::vector<std::string_view> entries = split(text, ",;");
  std::array<int, 16> table{};
  if (entries.size() != table.size()) fail("a Margolus rule has 16 numbers, and this has ", entries.size());
  std::ranges::transform(entries, table.begin(), read_count);
  return rule_string{.rule = rules::margolus(table), .neighbours = topologies::moore, .dimensions = 2};
}

}  // namespace topolife::detail
