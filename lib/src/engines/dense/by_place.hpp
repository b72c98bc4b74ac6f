#pragma once

#include "rule/bound_rule.hpp"

namespace topolife::detail {

inline bool has_classes_to_find(const bound_rule& rule) {
  return rule.data().is_positional && rule.states() == 2 && !rule.data().is_timed && !rule.topology()->has_weights();
}

/// Whether a run of so many steps would repay finding them.
bool is_worth_classes(const bound_rule& rule, std::int64_t steps);

/// For such a rule on a bounded lattice, which must outlive the result: a table for each class of cells that behave
/// alike. Null if it asks for more than a count, or if there are many classes.
graph_ptr graph_by_place(const bound_rule& rule);

}  // namespace topolife::detail
