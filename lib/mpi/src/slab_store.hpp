#pragma once

#include "spreading.hpp"
#include "world/running/spread_store.hpp"

namespace topolife::detail {

/// A spread world. Each question is put to every rank's slab, and the answers are pooled.
class slab_store final : public spread_store {
 public:
  slab_store(spreading_ptr plan, slab_cells own)
      : spread_store(plan->whole()), plan_(std::move(plan)), own_(std::move(own)) {}

  /// Throws unless the world is spread.
  static const slab_store& of(const world_data& world);

  const spreading& plan() const { return *plan_; }
  const slab_cells& own() const { return own_; }

  world_data evolved(const world_data& start, const rule_ptr& rule, const evolution& task) const override;
  engine engine_for(const rule_ptr& rule, engine wanted) const override;
  state_counts histogram() const override;

  any_state at(const any_cell& cell) const override { return at_each({&cell, 1}).front(); }
  std::vector<any_state> at_each(std::span<const any_cell> cells) const override;
  std::vector<any_state> within(const any_region& window) const override;
  std::int64_t population() const override;
  std::optional<any_region> bounds() const override;
  void count_into(block_counts& counts) const override;
  std::optional<any_state> state_beyond(int states) const override;
  bool equals(const store& other) const override;
  store_ptr with(std::span<const placed_state> changes) const override;

  /// Throws, and so does all that needs a list of the whole world's cells.
  void for_each(const cell_visitor& visit) const override;

 private:
  const team& ranks() const { return plan_->ranks(); }
  const any_region& share() const { return *plan_->slab()->share; }

  /// Calls `work` where there is a share, and confers.
  void ask_share(std::string_view topic, const std::function<void()>& work) const;

  spreading_ptr plan_;
  slab_cells own_;
};

inline world_data spread_world(const spreading_ptr& plan, slab_cells own, std::int64_t generation) {
  return {plan->whole(), std::make_shared<const slab_store>(plan, std::move(own)), generation};
}

}  // namespace topolife::detail
