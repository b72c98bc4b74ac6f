#pragma once

#include <topolife/evolve.hpp>

#include "rule/bound_rule.hpp"

#include <functional>
#include <optional>

namespace topolife::detail {

/// For a rule on a topology whose weights are small positive whole numbers: the same rule on one that has no weights,
/// but lists each link so many times. Every engine can run that, and counts on it come out the same.
class stand_in {
 public:
  /// Nothing if there is none, or if it could not gain anything on the engine that is `wanted`.
  static std::optional<stand_in> of(const rule_ptr& rule, engine wanted = engine::automatic);

  /// The same, but only for a rule that takes a count, and so can never tell the two apart.
  static std::optional<stand_in> of_counting(const rule_ptr& rule, engine wanted = engine::automatic);

  const topology_ptr& topology() const { return topology_; }
  const any_rule& rule() const { return original_->as_any_rule(); }

  /// A world on the stand-in's topology, and back on its own. Only the first trip there copies it.
  world_data there(world_data world) const;
  world_data back(world_data world) const;

  /// What the task, with this rule for its own, gives on the stand-in. Nothing if the rule asks about single links.
  std::optional<world_data> run(const world_data& start, const evolution& task) const;
  std::optional<engine_choice> choose(const world_data& start, const evolution& task) const;

 private:
  stand_in(rule_ptr original, topology_ptr topology) : original_(std::move(original)), topology_(std::move(topology)) {}

  void pass_on_clock() const;

  rule_ptr original_;
  topology_ptr topology_;
};

}  // namespace topolife::detail
