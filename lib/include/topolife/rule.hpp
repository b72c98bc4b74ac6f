#pragma once

#include <topolife/detail/any_rule.hpp>
#include <topolife/detail/rule_erasure.hpp>
#include <topolife/rule_forms.hpp>

namespace topolife {

namespace detail {

template <rule_function Rule, class Parameters = parameters_of<Rule>>
struct declared_rule;

template <rule_function Rule, class... Parameters>
struct declared_rule<Rule, std::tuple<Parameters...>> {
  Rule function;
  rule_traits declaration;

  auto operator()(const Parameters&... arguments) const { return function(arguments...); }
  rule_traits traits() const { return declaration; }
};

}  // namespace detail

/// The same rule with another seed for its draws, and for those of any rule that it is made of. The seed is otherwise
/// 0.
any_rule seeded(const any_rule& rule, std::uint64_t seed);

/// The same rule with its traits declared, which lets a many-state lambda run on the vectorised engines.
template <rule_function Rule>
detail::declared_rule<Rule> declared(Rule rule, rule_traits traits) {
  return {std::move(rule), std::move(traits)};
}

}  // namespace topolife
