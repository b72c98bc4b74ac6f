// Checks what `evolve` was asked for, and sets it going.
#include <topolife/evolve.hpp>

#include "base/text/message.hpp"
#include "base/threads/interruption.hpp"
#include "engines/dense/by_place.hpp"
#include "world/running/choice.hpp"
#include "world/running/journey.hpp"
#include "world/running/learning.hpp"
#include "world/running/plan.hpp"
#include "world/running/spread_store.hpp"
#include "world/running/stand_in.hpp"

#include <limits>

namespace topolife::detail {

namespace {

void require_steps(const world_data& start, std::int64_t steps) {
  if (steps < 0) fail("cannot evolve by ", steps, " generations: time runs only forward");
  if (steps >= coordinate_limit || start.generation + steps >= coordinate_limit) {
    fail<limit_error>(steps, " generations after generation ", start.generation, " passes the limit of 2^62");
  }
}

exclusions barred_by(const plan& ready) {
  return {.learnt = ready.learnt() != nullptr ? ready.learnt()->graph : nullptr};
}

world_data run_leg(const world_data& start, plan& ready, const evolve_options& options) {
  ready.pay_rent();
  const bound_rule& rule = *ready.rule();
  journey trip(start, ready.rule(), ready.steps(), options);
  trip.learn(ready.learnt());
  try {
    const choice way = choose(size_of(*start.cells), rule, trip.rest(), options.engine, barred_by(ready));
    steer(trip, way, options.engine != engine::automatic, barred_by(ready));
  } catch (const cannot_learn&) {
    trip.learn(nullptr);
    ready.give_up_learning();
    steer(trip, choose(size_of(trip.cells()), rule, trip.rest(), engine::automatic), false, {});
  }
  return std::move(trip).finish();
}

/// What a rule that asks for the generation does to endless space must be followed a generation at a time. That is done
/// in legs, between which the run can be stopped.
std::int64_t longest_leg(const world_data& now, const bound_rule& rule) {
  constexpr std::int64_t few_generations = 64;
  const bool has_background = !now.topology->numbering && now.cells->is_listable() &&
                              rule.keeps_uniform(now.cells->background(), {now.generation, few_generations});
  return has_background && rule.has_asked_generation() ? 1 << 16 : coordinate_limit;
}

world_data run_in_legs(world_data now, const rule_ptr& rule, std::int64_t steps, const evolve_options& options) {
  const std::int64_t target = now.generation + steps;
  do {
    const std::int64_t left = target - now.generation;
    const bool is_one_leg = left <= 1 || !rule->data().is_timed;
    plan ready(now, rule, is_one_leg ? left : std::min(longest_leg(now, *rule), left), options.engine);
    now = run_leg(now, ready, options);
  } while (now.generation < target && !options.stop.stop_requested());
  return now;
}

}  // namespace

world_data evolution::run(const world_data& start, bool is_boolean) const {
  require_steps(start, steps);
  const interruptible own_run(nullptr);  // A user's function may start one run from inside another.
  const rule_ptr bound = plan::bind_for(rule, start, steps, options.engine);
  if (is_boolean && bound->states() > 2) {
    fail("the rule has more than two states, but the world's are bool; convert it with as<any_state>(world)");
  }
  if (const std::optional<any_state> stray = start.cells->state_beyond(bound->states())) bound->require_state(*stray);

  if (const spread_store* const spread = spread_cells_of(start)) return spread->evolved(start, bound, *this);
  if (const std::optional<stand_in> repeated = stand_in::of(bound, options.engine)) {
    if (std::optional<world_data> end = repeated->run(start, *this)) return *std::move(end);
  }
  return run_in_legs(start, bound, steps, options);
}

engine_choice evolution::choose(const world_data& start) const {
  require_steps(start, steps);
  if (const spread_store* const spread = spread_cells_of(start))
    return {spread->engine_for(bind(rule, start.topology), options.engine), "each process runs it on its own share"};
  const rule_ptr whole = plan::bind_for(rule, start, steps, options.engine);
  if (const std::optional<stand_in> repeated = stand_in::of(whole, options.engine)) {
    if (std::optional<engine_choice> choice = repeated->choose(start, *this)) return *std::move(choice);
  }
  const plan ready(start, whole, steps, options.engine);
  const bound_rule& bound = *ready.rule();
  const interval run{start.generation, ready.steps()};
  const exclusions barred = barred_by(ready);
  const auto best = [&] { return detail::choose(size_of(*start.cells), bound, run, options.engine, barred).best; };
  if (options.engine != engine::automatic) return {best(), "it was asked for"};

  // Only trying will tell whether the cells fall into few classes.
  if (has_classes_to_find(bound) && best() == engine::dense && !graph_by_place(bound))
    return {engine::loop, "the rule takes the cell, and does not treat the cells as a few classes"};
  const engine chosen = best();
  return {chosen, reason_for(chosen, *start.cells, bound, run, barred)};
}

}  // namespace topolife::detail
