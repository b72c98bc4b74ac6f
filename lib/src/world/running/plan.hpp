#pragma once

#include <topolife/engine.hpp>

#include "engines/runner.hpp"
#include "rule/experience.hpp"

#include <memory>

namespace topolife::detail {

/// What is found out about a rule before an engine is chosen for it: its table, or what has been learnt of it, if that
/// would be repaid. Without either, the rule is called.
class plan {
 public:
  /// The rule bound to the world's topology, for a run of so many steps.
  static rule_ptr bind_for(const any_rule& rule, const world_data& start, std::int64_t steps, engine wanted);

  plan(const world_data& start, rule_ptr rule, std::int64_t steps, engine wanted);
  plan(const plan&) = delete;
  plan& operator=(const plan&) = delete;

  /// Gives the lesson back to the rule.
  ~plan();

  const rule_ptr& rule() const { return rule_; }

  /// How many of the steps it is good for.
  std::int64_t steps() const { return steps_; }

  /// Null unless the rule is to be learnt as it runs.
  lesson* learnt() const { return learnt_.get(); }
  void give_up_learning();

  /// For a plan that is carried out.
  void pay_rent() const;

 private:
  void decide_on_table(table_history& tables);
  void decide_on_generations();
  void decide_on_learning();
  double saving(std::int64_t steps) const;

  const store& cells_;
  std::int64_t generation_;
  rule_ptr rule_;
  std::int64_t steps_;
  bool is_lift_wanted_;
  std::unique_ptr<lesson> learnt_;
  lift_account* landlord_ = nullptr;  // Of the lift that was not bought.
  double rent_ = 0;
};

}  // namespace topolife::detail
