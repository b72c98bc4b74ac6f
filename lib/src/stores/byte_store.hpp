#pragma once

#include "base/threads/once.hpp"
#include "stores/store.hpp"

#include <functional>
#include <span>
#include <typeinfo>

namespace topolife::detail {

/// A world as the loop engine leaves it, with a byte for each cell. What is often asked between two steps is answered
/// from the bytes. For anything else it makes a copy of itself in bit planes, and keeps that.
class byte_store : public store {
 public:
  /// No state reaches `states`.
  byte_store(topology_ptr topology, int states, const std::type_info& form_in_bits)
      : store(std::move(topology)), states_(states), form_in_bits_(form_in_bits) {}

  /// How many of the cells that it holds are in a state.
  virtual std::int64_t count_of(any_state state) const;

  /// Those in the background's state are left out.
  state_counts histogram() const;

  std::int64_t population() const final { return static_cast<std::int64_t>(cells_held()) - count_of(background()); }
  std::optional<any_state> state_beyond(int states) const final;

  std::vector<any_state> within(const any_region& window) const final { return in_bits().within(window); }
  void for_each(const cell_visitor& visit) const final { in_bits().for_each(visit); }
  std::optional<any_region> bounds() const override { return in_bits().bounds(); }
  void count_into(block_counts& counts) const final { in_bits().count_into(counts); }
  void for_each_bit_row(const bit_row_visitor& visit) const final { in_bits().for_each_bit_row(visit); }
  bool equals(const store& other) const override { return in_bits().equals(other); }

 protected:
  using stretch_visitor = std::function<void(std::span<const any_state>)>;

  int states() const { return states_; }

 private:
  /// Goes through each cell that it holds, once.
  virtual void for_each_stretch(const stretch_visitor& visit) const = 0;

  virtual store_ptr make_bits() const = 0;

  const store& in_bits() const;
  const store* copy_in(const std::type_info& form) const final { return form == form_in_bits_ ? &in_bits() : nullptr; }

  int states_;
  const std::type_info& form_in_bits_;
  once<store_ptr> bits_;
};

}  // namespace topolife::detail
