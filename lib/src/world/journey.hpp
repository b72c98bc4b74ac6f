#pragma once

#include <topolife/evolve.hpp>

#include "engines/runner.hpp"

#include <chrono>

namespace topolife::detail {

/// One call of `evolve`, which may go through several engines. It does what every run has in common: reporting
/// progress, and stopping at a whole generation when it is told to or meets a limit.
class journey {
 public:
  journey(world_data start, rule_ptr rule, std::int64_t steps, const evolve_options& options)
      : now_(std::move(start)), rule_(std::move(rule)), target_(now_.generation + steps), options_(options) {}

  /// Runs one engine to the end, or until `should_yield`. That is asked between leaps and, if `yields_at_once`, during
  /// them too. At a limit it throws `outgrown_error`, and the journey can still go on by another engine.
  void run(engine which, const std::function<bool()>& should_yield = {}, bool yields_at_once = false);

  /// From now on, an engine that can run a tree learns the rule as it goes, and may throw `cannot_learn`. Nothing that
  /// is learnt outlasts the journey: such a rule is otherwise called afresh in each run, and may depend on that.
  void start_learning() { learner_ = std::make_unique<tree_learner>(*rule_); }
  void stop_learning() { learner_.reset(); }

  const store& cells() const { return *now_.cells; }
  std::int64_t remaining() const { return target_ - now_.generation; }
  interval rest() const { return {now_.generation, remaining()}; }
  bool is_done() const { return remaining() == 0 || options_.stop.stop_requested(); }

  world_data finish() &&;

 private:
  runner_ptr start(const engine_interface& offers);
  void take_world_from(runner& engine_state, engine which);
  [[noreturn]] void give_up(std::string_view cause) const;
  bool is_stopped();

  world_data now_;
  rule_ptr rule_;
  std::unique_ptr<tree_learner> learner_;
  std::int64_t cells_generation_ = now_.generation;  // That of `now_.cells`, while an engine runs ahead of them.
  std::int64_t target_;
  const evolve_options& options_;
  std::chrono::steady_clock::time_point next_report_;
};

/// Shares a journey between an engine whose cost can be foreseen and one that may prove far faster.
void race(journey& trip, engine steady, engine challenger);

}  // namespace topolife::detail
