#pragma once

#include <topolife/detail/state_type.hpp>

#include "bits/plane.hpp"
#include "stores/array_layout.hpp"

namespace topolife::detail {

/// A state of any type for each place of an `array_layout`. Vacant slots are empty.
class state_array {
 public:
  /// Its cells hold anything.
  state_array(const topology_data& topology, std::shared_ptr<const array_layout> places,
              const state_type& type = state_type_of<any_state>());

  const array_layout& places() const { return *places_; }
  const std::shared_ptr<const array_layout>& shared_places() const { return places_; }
  const state_type& type() const { return *type_; }

  /// The state at an index, and those after it.
  any_state* data(std::size_t index = 0) { return reinterpret_cast<any_state*>(words_.data()) + (index * type_->size); }
  const any_state* data(std::size_t index = 0) const {
    return reinterpret_cast<const any_state*>(words_.data()) + (index * type_->size);
  }
  std::span<const any_state> all() const { return {data(), data(places_->size())}; }

  /// Fills the margins.
  void seal();

 private:
  std::shared_ptr<const array_layout> places_;
  const state_type* type_;
  plane words_;
};

/// Visits each place in a margin, with that of the cell which it copies.
template <std::invocable<std::size_t, std::size_t> Visitor>
void for_each_copy(const array_layout& places, const Visitor& visit) {
  const std::size_t length = places.row_length();
  const std::size_t margin = places.margin();
  const std::size_t pitch = places.pitch();
  const std::size_t end = places.size();
  for (std::size_t column = 0; column < margin; ++column) {
    for (std::size_t left = column; left < end; left += pitch) {
      visit(left, left + length);
      visit(left + margin + length, left + margin);
    }
  }
}

/// Copies one state. The usual sizes are a single move, where `memcpy` would be a call.
inline void copy_state(const any_state* from, any_state* to, std::size_t size) {
  switch (size) {
    case 1: *to = *from; return;
    case 4: std::memcpy(to, from, 4); return;
    case 8: std::memcpy(to, from, 8); return;
    default: std::memcpy(to, from, size);
  }
}

}  // namespace topolife::detail
