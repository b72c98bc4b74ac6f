#pragma once

#include "stores/byte_store.hpp"
#include "stores/state_array.hpp"

#include <memory>

namespace topolife::detail {

/// A finite world, as a byte for each cell.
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
