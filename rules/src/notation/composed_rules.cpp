// The strings for rules that are made of others, "A|B" and "noisy(A,0.01,7)", and for Margolus rules.

#include <topolife/rules/combinators.hpp>
#include <topolife/topologies/stencils.hpp>

#include "base/text.hpp"
#include "notation/rule_string.hpp"
#include "notation/topology_string.hpp"

#include <charconv>

namespace topolife::detail {
namespace {

/// Splits at the bars that are outside all brackets.
std::vector<std::string_view> turns_in(std::string_view text) {
  constexpr int deepest = 32;
  std::vector<std::string_view> turns;
  int depth = 0;
  std::size_t start = 0;
  for (std::size_t at = 0; at < text.size() && depth >= 0; ++at) {
    depth += static_cast<int>(text[at] == '(') - static_cast<int>(text[at] == ')');
    if (depth > deepest) fail<limit_error>("its brackets pass the limit of ", deepest, " deep");
    if (text[at] != '|' || depth != 0) continue;
    turns.push_back(text.substr(start, at - start));
    start = at + 1;
  }
  if (depth != 0) fail("its brackets do not match");
  turns.push_back(text.substr(start));
  return turns;
}

/// The whole is written for whatever space its parts are.
rule_string made_of(std::span<const rule_string> pieces, const any_rule& rule) {
  rule_string whole{.rule = rule, .states = rule.states(), .usual_dimensions = pieces.front().usual_dimensions};
  for (const rule_string& part : pieces) {
    if (part.neighbours && whole.neighbours.value_or(*part.neighbours) != *part.neighbours)
      fail("its parts are for different neighbours");
    if (part.neighbours) whole.neighbours = part.neighbours;
    whole.dimensions = std::max(whole.dimensions, part.dimensions);
  }
  return whole;
}

rule_string read_part(std::string_view text, const rule_finder& files) {
  if (trimmed(text).empty()) fail("a rule is missing");
  return read_rule_string(text, files);
}

std::string_view take_last_argument(std::string_view& arguments) {
  const std::size_t comma = arguments.rfind(',');
  if (comma == std::string_view::npos) fail("it takes a rule, a probability and a seed, as in noisy(B3/S23,0.01,7)");
  const std::string_view last = trimmed(arguments.substr(comma + 1));
  arguments = arguments.substr(0, comma);
  return last;
}

rule_string read_call(const std::string& kind, std::string_view arguments, const rule_finder& files) {
  if (kind.empty()) return read_part(arguments, files);
  if (kind == "second-order") {
    const std::array inner{read_part(arguments, files)};
    return made_of(inner, rules::second_order(checked_rule(inner[0])));
  }
  if (kind != "asynchronous" && kind != "noisy")
    fail("the rules that take brackets are asynchronous, noisy and second-order");

  const auto seed = read_whole<std::uint64_t>(take_last_argument(arguments));
  const std::string_view number = take_last_argument(arguments);
  double probability = 0;
  const auto [end, problem] = std::from_chars(number.begin(), number.end(), probability);
  if (end != number.end() || problem != std::errc{}) fail(quote(number), " stands where a probability should");
  const std::array inner{read_part(arguments, files)};
  return made_of(inner,
                 (kind == "noisy" ? rules::noisy : rules::asynchronous)(checked_rule(inner[0]), probability, seed));
}

}  // namespace

std::optional<rule_string> read_composed_rule(std::string_view text, const rule_finder& files) {
  if (const std::vector<std::string_view> turns = turns_in(text); turns.size() > 1) {
    std::vector<rule_string> pieces(turns.size());
    std::ranges::transform(turns, pieces.begin(), [&files](std::string_view turn) { return read_part(turn, files); });
    std::vector<any_rule> each;
    std::ranges::transform(pieces, std::back_inserter(each), checked_rule);
    return made_of(pieces, rules::alternating(each));
  }
  text = trimmed(text);
  const std::size_t bracket = text.find('(');
  if (bracket == std::string_view::npos || !text.ends_with(')')) return std::nullopt;
  std::string kind = lower_case(trimmed(text.substr(0, bracket)));
  std::ranges::replace(kind, '_', '-');
  return read_call(kind, text.substr(bracket + 1, text.size() - bracket - 2), files);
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
