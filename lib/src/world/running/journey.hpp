#pragma once

#include <topolife/evolve.hpp>

#include "rule/experience.hpp"
#include "world/running/choice.hpp"

#include <chrono>

namespace topolife::detail {

/// A run of bytes has met a state that is not one.
class outgrown_bytes : public beyond_bytes {
 public:
  outgrown_bytes(const beyond_bytes& cause, world_data last) : beyond_bytes(cause), reached(std::move(last)) {}

  /// The last whole generation before it did.
  world_data reached;
};

/// What a run is made of. Unless it says otherwise, one engine goes to the end.
struct stage {
  /// The most generations to take.
  std::int64_t steps = coordinate_limit;
  /// Asked between leaps and, if `yields_at_once`, during them too.
  std::function<bool()> should_yield{};
  bool yields_at_once = false;
  /// In place of the engine's own.
  runner_ptr (*start)(const job& task) = nullptr;
};

/// One call of `evolve`, which may go through several engines. It does what every run has in common: reporting
/// progress, and stopping at a whole generation when it is told to or meets a limit.
class journey {
 public:
  journey(world_data start, rule_ptr rule, std::int64_t steps, const evolve_options& options)
      : now_(std::move(start)), rule_(std::move(rule)), target_(now_.generation + steps), options_(options) {}

  /// At a limit it throws `outgrown_error`, and the journey can still go on by another engine.
  void run(engine which, const stage& plan = {});

  /// Goes straight to a later world, which has been found without running to it.
  void skip_to(world_data later);

  /// For a stage's `should_yield`, between leaps.
  std::optional<activity> measure_activity() { return running_->measure_activity(); }

  /// Unless this is null, an engine that takes a graph adds to the lesson as it goes, and may throw `cannot_learn`.
  void learn(lesson* learnt) { learnt_ = learnt; }

  /// While an engine runs, the generation goes on, but the cells are those that it started from.
  const world_data& now() const { return now_; }
  world_data& now() { return now_; }
  const store& cells() const { return *now_.cells; }
  const bound_rule& rule() const { return *rule_; }
  std::int64_t remaining() const { return target_ - now_.generation; }
  interval rest() const { return {now_.generation, remaining()}; }
  bool is_done() const { return remaining() == 0 || options_.stop.stop_requested(); }

  world_data finish() &&;

 private:
  runner_ptr start(const engine_interface& offers, interval run);
  void take_world_from(runner& engine_state, engine which);
  [[noreturn]] void give_up(std::string_view cause) const;
  bool is_stopped();

  world_data now_;
  rule_ptr rule_;
  lesson* learnt_ = nullptr;
  runner* running_ = nullptr;
  std::int64_t cells_generation_ = now_.generation;  // That of `now_.cells`, while an engine runs ahead of them.
  std::int64_t target_;
  const evolve_options& options_;
  std::chrono::steady_clock::time_point next_report_;
};

/// Runs a journey to its end, starting as was chosen. Unless the engine is `fixed`, it changes as the world does.
void steer(journey& trip, choice way, bool is_fixed, exclusions barred);

/// Shares a journey between an engine whose cost can be foreseen and one that may prove far faster. It returns before
/// the end if that one cannot go on.
void race(journey& trip, engine steady, engine challenger);

}  // namespace topolife::detail
