#pragma once

#include <topolife/detail/state_type.hpp>
#include <topolife/detail/world_data.hpp>

#include "bits/plane.hpp"
#include "stores/block_counts.hpp"

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace topolife::detail {

class value_store;

using store_ptr = std::shared_ptr<const store>;

/// Up to 64 cells from `start` rightward: bit `plane` of each one's state, exclusive-ored with the background's.
using bit_row_visitor = std::function<void(const any_point& start, std::size_t plane, word cells)>;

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

  /// Like `at_each`, but a cell that is not in the topology is empty.
  std::vector<any_state> at_any(std::span<const any_cell> cells) const;

  /// False where no list of cells describes the world. The next four then throw.
  virtual bool is_listable() const { return true; }
  virtual any_state background() const { return 0; }
  virtual std::int64_t population() const = 0;
  virtual void for_each(const cell_visitor& visit) const = 0;
  virtual std::optional<any_region> bounds() const;

  /// On a lattice, counts the cells that differ from the background; or, if not listable, those that are not empty.
  virtual void count_into(block_counts& counts) const;

  /// On a lattice, the same cells as `for_each` visits, in any order. This is how one form is turned into another.
  virtual void for_each_bit_row(const bit_row_visitor& visit) const;

  /// How many cells it has room for, if nothing in it were shared. The cost of a step follows this.
  virtual double cells_held() const { return static_cast<double>(population()); }

  /// Whether other processes hold some of the cells.
  virtual bool is_spread() const { return false; }

  /// Null for a store of bytes.
  virtual const value_store* values() const { return nullptr; }
  /// That of its states as they are held.
  virtual const state_type& type() const { return state_type_of<any_state>(); }

  template <std::derived_from<store> Form>
  bool is_a() const {
    return typeid(*this) == typeid(Form);
  }

  /// Itself if it is a `Form`, or a copy in that form if it keeps one; and otherwise null.
  template <std::derived_from<store> Form>
  const Form* held_as() const {
    return static_cast<const Form*>(is_a<Form>() ? this : copy_in(typeid(Form)));
  }

  /// A state that is `states` or more, if a cell is known to have one.
  virtual std::optional<any_state> state_beyond(int states) const = 0;

  virtual bool equals(const store& other) const;
  virtual store_ptr with(std::span<const placed_state> changes) const = 0;

 private:
  virtual const store* copy_in(const std::type_info& /*form*/) const { return nullptr; }

  topology_ptr topology_;
};

std::vector<any_state> sample_cells(const predicate& state, std::span<const any_cell> cells);

/// The points of a box, in reading order.
budgeted_vector<any_cell> cells_of(const any_region& box);

/// The states of a lattice's cells from `start` rightward.
void sample_row(const predicate& state, any_point start, std::span<any_state> row);

/// The same states within a box, and none outside it, where `state` is never called.
predicate confined(predicate state, const any_region& box);

/// Whether its background can be other than empty. That takes an infinite lattice with no edges.
bool can_have_background(const topology_data& topology);

/// A few cells on a large finite topology stay a list, or tiles. Bit planes are worth their size up to a point, or when
/// the list is long.
bool is_worth_packing(const topology_data& topology, std::size_t listed);

}  // namespace topolife::detail
