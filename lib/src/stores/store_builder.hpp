#pragma once

#include "stores/store.hpp"

#include <memory>

namespace topolife::detail {

/// Fills the store of a lattice world from runs of cells, in any order. A later run replaces an earlier one.
class store_builder {
 public:
  virtual ~store_builder() = default;

  /// The whole run must be on the lattice.
  virtual void add(const any_point& start, coordinate length, any_state state) = 0;

  /// The cells from `start` rightward, which must be empty so far.
  virtual void add_row(any_point start, std::span<const any_state> states);

  virtual store_ptr finish() = 0;
};

/// Throws at once if so many cells cannot fit the memory budget.
std::unique_ptr<store_builder> make_store_builder(const topology_ptr& topology, double population);

}  // namespace topolife::detail
