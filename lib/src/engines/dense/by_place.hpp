#pragma once

#include "engines/runner.hpp"

namespace topolife::detail {

inline bool has_classes_to_find(const bound_rule& rule) {
  return rule.data().is_positional && rule.states() == 2 && !rule.data().is_timed;
}

/// For a two-state rule that takes the cell: a table for each class of cells that behave alike. The rule is called
/// instead if the run is short, if it asks for more than a count, or if there are many classes.
runner_ptr start_by_place(const job& task);

}  // namespace topolife::detail
