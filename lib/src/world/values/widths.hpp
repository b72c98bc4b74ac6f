#pragma once

#include "stores/values/value_store.hpp"

// A world of whole states may be held as bytes or as values. These go between the two.

namespace topolife::detail {

/// Itself if it holds values already.
store_ptr widened(const store_ptr& cells, const state_type& type);

/// As bytes; or null if its type is not whole, a state does not fit, or it is lazy and so one might not.
store_ptr narrowed_if_fitting(const store_ptr& cells);

/// The same states, as a function that throws `beyond_bytes` where one does not fit.
predicate narrowed(value_function state);

/// Throws `beyond_bytes` unless they all fit.
void narrow_states(const state_type& type, const any_state* states, std::span<any_state> bytes);

}  // namespace topolife::detail
