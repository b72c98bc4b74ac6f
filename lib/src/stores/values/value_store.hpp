#pragma once

#include <topolife/detail/value_data.hpp>

#include "stores/store.hpp"

namespace topolife::detail {

/// The cells of a world whose states are held as they are.
///
/// As a plain `store` it is its own *footprint*, in which each cell that is not empty is 1. So whatever asks only where
/// the live cells are works on it unchanged. Nothing else that is written for bytes may be given one.
class value_store : public store {
 public:
  using value_visitor = std::function<void(const any_cell&, const any_state* state)>;
  using stretch_visitor = std::function<void(const any_state* states, std::size_t count)>;

  value_store(topology_ptr topology, any_value usual) : store(std::move(topology)), usual_(std::move(usual)) {}

  const state_type& type() const final { return usual_.type(); }
  /// The background. It is empty on a finite topology.
  const any_value& usual() const { return usual_; }

  /// Writes the states of some cells, which are all in the topology.
  virtual void read(std::span<const any_cell> cells, any_state* states) const = 0;
  /// The same, but a cell that is not in the topology is empty.
  void read_any(std::span<const any_cell> cells, any_state* states) const;
  /// The cells that differ from the background, in the order of `live_cells`.
  virtual void for_each_value(const value_visitor& visit) const = 0;
  /// Goes through each cell that it holds, once. The rest are like the background.
  virtual void for_each_stretch(const stretch_visitor& visit) const = 0;
  virtual store_ptr with_values(std::span<const placed_value> changes) const = 0;
  /// The other has the same type of state.
  virtual bool has_same_values(const value_store& other) const;

  const value_store* values() const final { return this; }
  any_state at(const any_cell& cell) const final { return at_each({&cell, 1}).front(); }
  std::vector<any_state> at_each(std::span<const any_cell> cells) const final;
  any_state background() const override { return usual_.is_empty() ? 0 : 1; }
  std::int64_t population() const final;
  void for_each(const cell_visitor& visit) const final;
  std::optional<any_state> state_beyond(int /*states*/) const final { return std::nullopt; }
  store_ptr with(std::span<const placed_state> changes) const final;

 private:
  any_value usual_;
};

/// States of one type, side by side.
class value_buffer {
 public:
  /// They hold anything.
  explicit value_buffer(const state_type& type, std::size_t count = 0) : size_of_state_(type.size) { resize(count); }

  std::size_t size() const { return bytes_.size() / size_of_state_; }
  any_state* operator[](std::size_t index) { return bytes_.data() + (index * size_of_state_); }
  const any_state* operator[](std::size_t index) const { return bytes_.data() + (index * size_of_state_); }

  void resize(std::size_t count) { bytes_.resize(count * size_of_state_); }
  void push_back(const any_state* state) { bytes_.insert(bytes_.end(), state, state + size_of_state_); }

 private:
  std::size_t size_of_state_;
  budgeted_vector<any_state> bytes_{"the list of states"};
};

}  // namespace topolife::detail
