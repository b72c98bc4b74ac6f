#pragma once

#include "stores/byte_store.hpp"
#include "stores/patch_set.hpp"

namespace topolife::detail {

/// A world as patches of bytes.
class patch_store final : public byte_store {
 public:
  patch_store(topology_ptr topology, patch_set cells, int states);

  const patch_set& cells() const { return cells_; }

  any_state at(const any_cell& cell) const override { return *cells_.at(cell); }
  any_state background() const override { return *cells_.background.data(); }
  double cells_held() const override { return cells_held_; }
  std::optional<any_region> bounds() const override { return cells_.bounds(); }
  bool equals(const store& other) const override;
  store_ptr with(std::span<const placed_state> changes) const override;

 private:
  void for_each_stretch(const stretch_visitor& visit) const override;
  store_ptr make_bits() const override;

  patch_set cells_;
  double cells_held_;
};

/// `cells`, itself if it is in patches already.
std::shared_ptr<const patch_store> as_patches(const store_ptr& cells);

}  // namespace topolife::detail
