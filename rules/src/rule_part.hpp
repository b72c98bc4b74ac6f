#pragma once

#include <topolife/detail/decision_graph.hpp>
#include <topolife/rule.hpp>

#include <span>

namespace topolife::detail {

/// How the states look to a rule. Those that it lacks look empty.
looks looks_to(const rule_data& rule);

/// A rule inside another. The whole sees every difference between states that any part does, so a part may have to be
/// shown less; and the questions that it asks must then be put in the whole's terms, for the whole to be learnt.
class rule_part {
 public:
  /// The rule is not adaptive.
  rule_part(any_rule rule, std::span<const any_state> looks_to_whole);

  any_state operator()(any_state self, const surroundings& around) const;

 private:
  any_state call(any_state self, const surroundings& around) const;
  void ask_again(const question& asked, const surroundings& around) const;

  any_rule rule_;
  const rule_data* data_;
  looks looks_;
  std::vector<any_state> seen_by_whole_;
  bool sees_as_whole_;
};

}  // namespace topolife::detail
