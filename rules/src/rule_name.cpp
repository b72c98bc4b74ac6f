#include <topolife/detail/rule_name.hpp>

#include "base/text/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace topolife::detail {
namespace {

using form = rule_name::form;

constexpr int deepest_brackets = 256;

struct bracketed_form {
  form kind;
  std::string_view word;
  bool takes_chance;
};

constexpr std::array<bracketed_form, 3> bracketed_forms{{{form::asynchronous, "asynchronous", true},
                                                         {form::noisy, "noisy", true},
                                                         {form::second_order, "second-order", false}}};

int depth_of_brackets(std::string_view text) {
  int deepest = 0;
  for (int depth = 0; const char letter : text) {
    depth += static_cast<int>(letter == '(') - static_cast<int>(letter == ')');
    deepest = std::max(deepest, depth);
  }
  return deepest;
}

/// Splits at the bars that are outside all brackets.
std::vector<std::string_view> turns_in(std::string_view text) {
  std::vector<std::string_view> turns;
  int depth = 0;
  std::size_t start = 0;
  for (std::size_t at = 0; at < text.size() && depth >= 0; ++at) {
    depth += static_cast<int>(text[at] == '(') - static_cast<int>(text[at] == ')');
    if (text[at] != '|' || depth != 0) continue;
    turns.push_back(text.substr(start, at - start));
    start = at + 1;
  }
  if (depth != 0) fail("its brackets do not match");
  turns.push_back(text.substr(start));
  return turns;
}

std::string_view take_last_argument(std::string_view& arguments) {
  const std::size_t comma = arguments.rfind(',');
  if (comma == std::string_view::npos) fail("it takes a rule, a probability and a seed, as in noisy(B3/S23,0.01,7)");
  const std::string_view last = trimmed(arguments.substr(comma + 1));
  arguments = arguments.substr(0, comma);
  return last;
}

rule_name parse_part(std::string_view text);

rule_name parse_call(std::string word, std::string_view arguments) {
  if (word.empty()) return parse_part(arguments);
  std::ranges::replace(word, '_', '-');
  const auto* const called = std::ranges::find(bracketed_forms, word, &bracketed_form::word);
  if (called == bracketed_forms.end()) fail("the rules that take brackets are asynchronous, noisy and second-order");
  rule_name whole{called->kind};
  if (called->takes_chance) {
    whole.seed = read_whole<std::uint64_t>(take_last_argument(arguments));
    const std::string_view number = take_last_argument(arguments);
    const std::optional<double> probability = parse_real(number);
    if (!probability) fail(quote(number), " stands where a probability should");
    whole.probability = *probability;
  }
  whole.parts.push_back(parse_part(arguments));
  return whole;
}

rule_name parse_part(std::string_view text) {
  text = trimmed(text);
  if (text.empty()) fail("a rule is missing");
  if (const std::vector<std::string_view> turns = turns_in(text); turns.size() > 1) {
    rule_name whole{form::in_turn};
    for (const std::string_view turn : turns) whole.parts.push_back(parse_part(turn));
    return whole;
  }
  const std::size_t bracket = text.find('(');
  if (bracket == std::string_view::npos || !text.ends_with(')')) return {form::plain, std::string(text)};
  return parse_call(lower_case(trimmed(text.substr(0, bracket))), text.substr(bracket + 1, text.size() - bracket - 2));
}

std::string print_part(const rule_name& name) {
  if (name.kind == form::plain) return name.text;
  std::string inside;
  for (const rule_name& part : name.parts) {
    const std::string text = print_part(part);
    if (text.empty()) return {};
    const bool needs_brackets = name.kind == form::in_turn && part.has(form::in_turn);
    inside += concat(inside.empty() ? "" : "|", needs_brackets ? concat('(', text, ')') : text);
  }
  if (name.kind == form::in_turn) return inside;
  const bracketed_form& called = *std::ranges::find(bracketed_forms, name.kind, &bracketed_form::kind);
  if (!called.takes_chance) return concat(called.word, '(', inside, ')');
  std::array<char, 32> shortest{};
  std::to_chars(shortest.begin(), shortest.end() - 1, name.probability);
  return concat(called.word, '(', inside, ',', shortest.data(), ',', name.seed, ')');
}

}  // namespace

bool rule_name::has(form wanted) const {
  return kind == wanted || std::ranges::any_of(parts, [wanted](const rule_name& part) { return part.has(wanted); });
}

rule_name parse_rule_name(std::string_view text) {
  if (depth_of_brackets(text) > deepest_brackets)
    fail<limit_error>("its brackets pass the limit of ", deepest_brackets, " deep");
  return parse_part(text);
}

rule_name own_rule_name(const std::string& text) {
  try {
    return text.empty() ? rule_name{} : parse_rule_name(text);
  } catch (const error&) {
    return {form::plain, text};
  }
}

std::string to_string(const rule_name& name) {
  const std::string text = print_part(name);
  return depth_of_brackets(text) <= deepest_brackets ? text : "";
}

}  // namespace topolife::detail
