#pragma once

#include "engines/stepper.hpp"

// Rules that have no table before they run, but may be made into a circuit for one run.
namespace topolife::detail {

/// Whether the rule declares no states, or takes the cell and has two states.
bool may_be_learnt(const bound_rule& rule);

/// Learns the rule if the run is long enough to repay that, and calls it otherwise, or if it cannot be learnt.
runner_ptr start_learning(const job& task);

/// For a rule that declares no states: a circuit of the branches that have occurred so far. `advance` gives 0 once the
/// rule proves not to suit that.
runner_ptr start_growing_tree(const job& task);

/// For a two-state rule that takes the cell: a table for each class of cells that behave alike. Null if it asks for
/// more than a count, or there are many classes.
std::shared_ptr<const stepper> make_stepper_by_place(const bound_rule& rule);

}  // namespace topolife::detail
