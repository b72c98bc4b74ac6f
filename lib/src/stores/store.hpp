#pragma once

#include <topolife/detail/world_data.hpp>

#include "stores/block_counts.hpp"

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace topolife::detail {

using store_ptr = std::shared_ptr<const store>;

/// The cells of one world, in the layout of the engine that made them. A store never changes. Every cell that it is
/// given is in the topology, except within a window.
class store : public std::enable_shared_from_this<store> {
 public:
  explicit store(topology_ptr topology) : topology_(std::move(topology)) {}
  virtual ~store() = default;

  const topology_ptr& topology() const { return topology_; }

  virtual any_state at(const any_cell& cell) const = 0;
  virtual std::vector<any_state> at_each(std::span<const any_cell> cells) const;
  virtual std::vector<any_state> within(const any_region& window) const;

  /// False where no list of cells describes the world. The next four then throw.
  virtual bool is_listable() const { return true; }
  virtual any_state background() const { return 0; }
  virtual std::int64_t population() const = 0;
  virtual void for_each(const cell_visitor& visit) const = 0;
  virtual std::optional<any_region> bounds() const;

  /// On a lattice, counts the cells that differ from the background; or, if not listable, those that are not empty.
  virtual void count_into(block_counts& counts) const;

  /// For a world held as a tree, how many leaves that are not empty it would have if none were shared.
  virtual double leaves() const { return 0; }

  /// A state that is `states` or more, if a cell is known to have one.
  virtual std::optional<any_state> state_beyond(int states) const = 0;

  virtual bool equals(const store& other) const;
  virtual store_ptr with(std::span<const placed_state> changes) const = 0;
  virtual store_ptr flattened() const = 0;

 private:
  topology_ptr topology_;
};

/// The states of a lattice's cells from `start` rightward.
void sample_row(const predicate& state, any_point start, std::span<any_state> row);

/// A few cells on a vast grid stay a list. Bit planes are worth their size up to a point, or when the list is long.
bool is_worth_packing(const numbering& numbers, std::size_t listed);

/// The world with just these cells, in whichever store suits the topology.
store_ptr store_of(const topology_ptr& topology, std::span<const placed_state> cells, any_state background);

}  // namespace topolife::detail
