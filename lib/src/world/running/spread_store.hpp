#pragma once

#include <topolife/evolve.hpp>

#include "rule/bound_rule.hpp"
#include "stores/store.hpp"

namespace topolife::detail {

/// The cells of a world that lies in many processes, of which each holds a share. No engine can take such a store, so
/// it runs itself. The core has none: `topolife::mpi` makes them.
class spread_store : public store {
 public:
  using store::store;

  bool is_spread() const final { return true; }

  /// `start` is the world that holds this store, and `rule` is that of the task, bound to the whole topology.
  virtual world_data evolved(const world_data& start, const rule_ptr& rule, const evolution& task) const = 0;

  /// The one that `evolved` would run on each share.
  virtual engine engine_for(const rule_ptr& rule, engine wanted) const = 0;

  /// The entry for the empty state means nothing.
  virtual state_counts histogram() const = 0;
};

/// Null if the world is all in this process.
inline const spread_store* spread_cells_of(const world_data& world) {
  return world.cells->is_spread() ? static_cast<const spread_store*>(world.cells.get()) : nullptr;
}

}  // namespace topolife::detail
