#pragma once

#include "base/memory/cache.hpp"
#include "engines/light_cone/light_cone.hpp"
#include "stores/store.hpp"

namespace topolife::detail {

/// For a question about all the cells of a lazy world.
[[noreturn]] void refuse_listing();

/// A predicate and what has been done to it since. Cells are computed when they are asked for, by the light cone.
class lazy_store final : public store {
 public:
  lazy_store(topology_ptr topology, std::shared_ptr<const predicate> start, episode_list past = {});
  ~lazy_store() override;

  /// A world whose cells are found by asking other worlds, many at a time.
  using batch_function = std::function<std::vector<any_state>(std::span<const any_cell>)>;
  static store_ptr derived(topology_ptr topology, const batch_function& states_of);

  /// The same states on a topology that has the same cells.
  store_ptr on(topology_ptr other) const;

  /// This world after one more episode, at constant cost.
  store_ptr then(episode latest) const;

  any_state at(const any_cell& cell) const override { return at_each({&cell, 1}).front(); }
  std::vector<any_state> at_each(std::span<const any_cell> cells) const override;

  bool is_listable() const override { return false; }
  any_state background() const override { refuse_listing(); }
  std::int64_t population() const override { refuse_listing(); }
  double cells_held() const override { return 0; }
  void for_each(const cell_visitor& /*visit*/) const override { refuse_listing(); }
  std::optional<any_state> state_beyond(int /*states*/) const override { return std::nullopt; }
  store_ptr with(std::span<const placed_state> changes) const override;

 private:
  std::shared_ptr<const predicate> start_;
  episode_list history_;
  cache answers_;
};

/// `cells` itself if it is lazy already.
std::shared_ptr<const lazy_store> as_lazy(const store_ptr& cells);

}  // namespace topolife::detail
