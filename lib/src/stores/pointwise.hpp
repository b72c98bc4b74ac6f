#pragma once

#include "stores/store.hpp"

namespace topolife::detail {

/// A new state from the state of a cell in one world, or in each of two.
using state_combiner = std::function<any_state(any_state first, any_state second)>;

/// The store whose every cell is `f` of that cell in `first` and, unless it is null, in `second`. Both are listable,
/// and are on one topology. It works a word at a time, and on a tree's distinct parts. `f` is called once for each pair
/// of states that occurs.
store_ptr pointwise(const store_ptr& first, const store_ptr& second, const state_combiner& f);

}  // namespace topolife::detail
