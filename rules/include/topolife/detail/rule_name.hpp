#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace topolife::detail {

/// A rule's name as a tree, such as "noisy(B3/S23|B36/S23,0.01,7)". Its leaves are the names of plain rules.
struct rule_name {
  enum class form : std::uint8_t { plain, in_turn, asynchronous, noisy, second_order };

  form kind = form::plain;
  /// Of a plain rule.
  std::string text{};
  std::vector<rule_name> parts{};
  /// Of one that is asynchronous or noisy.
  double probability = 0;
  std::uint64_t seed = 0;

  /// Whether it, or any part of it, has this form.
  bool has(form wanted) const;

  friend bool operator==(const rule_name&, const rule_name&) = default;
};

/// Throws if the brackets are wrong, or too deep.
rule_name parse_rule_name(std::string_view text);

/// The same for what a rule calls itself. A name that cannot be read is one leaf.
rule_name own_rule_name(const std::string& text);

/// The text that reads back as this tree. It is empty if a leaf is, or if it would be too deep to read.
std::string to_string(const rule_name& name);

}  // namespace topolife::detail
