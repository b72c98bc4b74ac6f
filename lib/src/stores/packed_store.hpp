#pragma once

#include "base/threads/once.hpp"
#include "bits/plane.hpp"
#include "layouts/layout.hpp"
#include "stores/store.hpp"

#include <functional>

namespace topolife::detail {

/// A finite world as bit planes: plane `k` has bit `k` of each cell's state, placed as the topology's layout says.
class packed_store final : public store {
 public:
  /// Fills a buffer with the states of consecutive slots, given the first.
  using slot_source = std::function<void(std::size_t, std::span<any_state>)>;

  /// The planes must be sealed, and no state may reach `states`.
  packed_store(topology_ptr topology, std::shared_ptr<const layout> places, planes bits, int states);

  /// From planes in the topology's layout that need not be sealed.
  static std::shared_ptr<const packed_store> sealing(const topology_ptr& topology, planes bits, int states);

  static std::shared_ptr<const packed_store> blank(const topology_ptr& topology);
  static std::shared_ptr<const packed_store> from_slots(const topology_ptr& topology, const slot_source& source);
  static std::shared_ptr<const packed_store> from_array(const topology_ptr& topology,
                                                        std::span<const any_state> by_slot);
  static std::shared_ptr<const packed_store> sampled(const topology_ptr& topology, const predicate& state);

  const std::shared_ptr<const layout>& places() const { return layout_; }
  const planes& bits() const { return bits_; }
  int states() const { return states_; }

  /// Planes to change: the store's own if nothing else holds it, and otherwise a copy.
  static planes take_bits(std::shared_ptr<const packed_store>&& cells);

  /// The state in every slot.
  void copy_to(std::span<any_state> by_slot) const;

  any_state at(const any_cell& cell) const override;
  std::vector<any_state> within(const any_region& window) const override;
  std::int64_t population() const override;
  void for_each(const cell_visitor& visit) const override;
  std::optional<any_region> bounds() const override;
  void for_each_bit_row(const bit_row_visitor& visit) const override;
  double cells_held() const override { return static_cast<double>(numbers().slots()); }
  void count_into(block_counts& counts) const override;
  std::optional<any_state> state_beyond(int states) const override;
  bool equals(const store& other) const override;
  store_ptr with(std::span<const placed_state> changes) const override;

 private:
  const numbering& numbers() const { return *topology()->numbering; }

  std::shared_ptr<const layout> layout_;
  mutable planes bits_;  // Only for `take_bits`, when no one can see the change.
  int states_;
  once<any_state> highest_;
};

/// `cells`, on a finite topology, itself if it is packed already.
std::shared_ptr<const packed_store> as_packed(const store_ptr& cells);

}  // namespace topolife::detail
