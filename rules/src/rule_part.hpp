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

  /// Steps a row of the whole's, as `apply_to_row` does.
  bool operator()(cell_row row) const;

 private:
  any_state call(any_state self, const surroundings& around) const;
  void require_own_state(any_state given) const;
  void show_own_looks(cell_row& row, budgeted_vector<any_state>& shown, budgeted_vector<array_link>& links) const;
  void ask_again(const question& asked, const surroundings& around) const;

  any_rule rule_;
  const rule_data* data_;
  looks looks_;
  std::vector<any_state> seen_by_whole_;
  bool sees_as_whole_;
  bool lacks_states_;  // The whole has more.
};

}  // namespace topolife::detail
