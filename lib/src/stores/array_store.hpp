#pragma once

#include "stores/array_layout.hpp"
#include "stores/byte_store.hpp"

#include <memory>

namespace topolife::detail {

/// A byte for each place of an `array_layout`. Vacant slots are empty.
class state_array {
 public:
  /// Its cells hold anything.
  state_array(const topology_data& topology, std::shared_ptr<const array_layout> places);

  const array_layout& places() const { return *places_; }
  const std::shared_ptr<const array_layout>& shared_places() const { return places_; }
  any_state* data() { return reinterpret_cast<any_state*>(words_.data()); }
  const any_state* data() const { return reinterpret_cast<const any_state*>(words_.data()); }
  std::span<const any_state> all() const { return {data(), places_->size()}; }

  /// Fills the margins.
  void seal();

 private:
  std::shared_ptr<const array_layout> places_;
  plane words_;
};

/// A finite world, as one such array.
class array_store final : public byte_store {
 public:
  /// The array must be sealed.
  array_store(topology_ptr topology, state_array cells, int states);

  const state_array& cells() const { return cells_; }

  /// The state in every slot.
  void copy_to(std::span<any_state> by_slot) const;

  any_state at(const any_cell& cell) const override;
  std::int64_t count_of(any_state state) const override;
  double cells_held() const override { return static_cast<double>(topology()->numbering->slots()); }
  bool equals(const store& other) const override;
  store_ptr with(std::span<const placed_state> changes) const override;

 private:
  void for_each_stretch(const stretch_visitor& visit) const override;
  store_ptr make_bits() const override;

  state_array cells_;
};

/// `cells`, on a finite topology, itself if it is an array already.
std::shared_ptr<const array_store> as_array(const store_ptr& cells);

}  // namespace topolife::detail
