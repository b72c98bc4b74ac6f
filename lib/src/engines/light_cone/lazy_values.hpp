#pragma once

#include "engines/light_cone/lazy_store.hpp"
#include "stores/values/value_store.hpp"

namespace topolife::detail {

/// What `lazy_store` is for bytes.
class lazy_values final : public value_store {
 public:
  lazy_values(topology_ptr topology, std::shared_ptr<const value_function> start, episode_list past = {});
  ~lazy_values() override;

  /// A world whose cells are found by asking other worlds, many at a time.
  using batch_function = std::function<void(std::span<const any_cell>, void* states)>;
  static store_ptr derived(topology_ptr topology, const state_type& type, batch_function states_of);

  /// The function that gives its states, if nothing has been done to it.
  const value_function* plain_function() const { return history_.empty() ? start_.get() : nullptr; }

  /// This world after one more episode, at constant cost.
  store_ptr then(episode latest) const;

  void read(std::span<const any_cell> cells, any_state* states) const override;
  store_ptr with_values(std::span<const placed_value> changes) const override;

  bool is_listable() const override { return false; }
  double cells_held() const override { return 0; }
  any_state background() const override { refuse_listing(); }
  void for_each_value(const value_visitor& /*visit*/) const override { refuse_listing(); }
  void for_each_stretch(const stretch_visitor& /*visit*/) const override { refuse_listing(); }

 private:
  std::shared_ptr<const value_function> start_;
  episode_list history_;
};

/// `cells`, of values, itself if it is lazy already.
std::shared_ptr<const lazy_values> as_lazy_values(const store_ptr& cells);

/// The light cone, for a rule of values. The rule must keep the background uniform, and its worlds are listed.
runner_ptr start_light_cone_on_values(const job& task);

}  // namespace topolife::detail
