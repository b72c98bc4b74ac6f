#pragma once

#include <topolife/detail/access.hpp>
#include <topolife/detail/rule_data.hpp>

// Include `rule.hpp`, which adds what the constructor needs.
namespace topolife {

namespace detail {

template <life_rule Rule>
rule_data erase_rule(Rule rule);

}  // namespace detail

/// Any rule, as a cheap value. Its copies share the tables that the engines make from it.
class any_rule {
 public:
  template <class Rule>
    requires(!std::same_as<Rule, any_rule> && life_rule<Rule>)
  any_rule(Rule rule) : data_(detail::make_rule_handle(detail::erase_rule(std::move(rule)))) {}

  /// The rule to use on a topology: this one, unless it is adaptive.
  any_rule on(const any_space& where) const;

  /// How many states it declares; 256 if it does not say.
  int states() const;

  /// The name that the rule gave itself, or an empty string.
  const std::string& name() const;

 private:
  friend detail::access;
  any_rule(detail::access::from_data /*tag*/, detail::rule_data data)
      : data_(detail::make_rule_handle(std::move(data))) {}
  std::shared_ptr<detail::rule_handle> data_;
};

}  // namespace topolife
