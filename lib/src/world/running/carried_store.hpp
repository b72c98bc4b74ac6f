#pragma once

#include "stores/store.hpp"

// Moving a world between two topologies that have the same cells in the same slots, and differ only in their links.
namespace topolife::detail {

/// A copy on `target`, in the same form as far as may be; or what `cells` was `seen_from` there.
store_ptr carried_to(const topology_ptr& target, const store_ptr& cells);

/// The same world at no cost. It is copied only when something needs it in a particular form.
store_ptr seen_from(topology_ptr target, store_ptr cells);

}  // namespace topolife::detail
