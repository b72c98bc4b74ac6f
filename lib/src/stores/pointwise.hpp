#pragma once

#include <topolife/combine.hpp>

#include "stores/store.hpp"

namespace topolife::detail {

/// The store whose every cell is `f` of that cell in `first` and, unless it is null, in `second`. Both are listable,
/// and are on one topology. It works a word at a time, and on a tree's distinct parts. `f` is called once for each pair
/// of states that occurs.
store_ptr pointwise(const store_ptr& first, const store_ptr& second, const state_combiner& f);

}  // namespace topolife::detail
