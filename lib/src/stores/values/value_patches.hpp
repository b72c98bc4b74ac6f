#pragma once

#include "stores/patch_set.hpp"
#include "stores/values/value_store.hpp"

namespace topolife::detail {

/// A world as patches of values.
class value_patches final : public value_store {
 public:
  value_patches(topology_ptr topology, patch_set cells)
      : value_store(std::move(topology), cells.background), cells_(std::move(cells)) {}

  const patch_set& cells() const { return cells_; }

  void read(std::span<const any_cell> cells, any_state* states) const override;
  void for_each_value(const value_visitor& visit) const override;
  void for_each_stretch(const stretch_visitor& visit) const override;
  store_ptr with_values(std::span<const placed_value> changes) const override;
  bool has_same_values(const value_store& other) const override;
  std::optional<any_region> bounds() const override { return cells_.bounds(); }
  double cells_held() const override { return cells_.cells_held(); }

 private:
  patch_set cells_;
};

/// `cells`, itself if it is in patches already.
std::shared_ptr<const value_patches> as_value_patches(const store_ptr& cells);

}  // namespace topolife::detail
