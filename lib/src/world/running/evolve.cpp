// Checks what `evolve` was asked for, and sets it going.
#include <topolife/evolve.hpp>

#include "base/text/message.hpp"
#include "base/threads/interruption.hpp"
#include "base/threads/stack.hpp"
#include "engines/dense/by_place.hpp"
#include "world/running/choice.hpp"
#include "world/running/journey.hpp"
#include "world/running/learning.hpp"
#include "world/running/plan.hpp"
#include "world/running/spread_store.hpp"
#include "world/running/stand_in.hpp"
#include "world/running/value_run.hpp"
#include "world/values/widths.hpp"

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

void steer_to_end(journey& trip, plan& ready, const evolve_options& options) {
  const bound_rule& rule = trip.rule();
  trip.learn(ready.learnt());
  try {
    const choice way = choose(size_of(trip.cells()), rule, trip.rest(), options.engine, barred_by(ready));
    steer(trip, way, options.engine != engine::automatic, barred_by(ready));
  } catch (const cannot_learn&) {
    trip.learn(nullptr);
    ready.give_up_learning();
    steer(trip, choose(size_of(trip.cells()), rule, trip.rest(), engine::automatic), false, {});
  }
}

/// If it throws `beyond_bytes`, the world is the last that it reached.
void run_leg(world_data& now, plan& ready, const evolve_options& options) {
  ready.pay_rent();
  journey trip(now, ready.rule(), ready.steps(), options);
  try {
    steer_to_end(trip, ready, options);
  } catch (const beyond_bytes&) {
    now = trip.now();
    throw;
  }
  now = std::move(trip).finish();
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
  try {
    do {
      const std::int64_t left = target - now.generation;
      const bool is_one_leg = left <= 1 || !rule->data().is_timed;
      plan ready(now, rule, is_one_leg ? left : std::min(longest_leg(now, *rule), left), options.engine);
      run_leg(now, ready, options);
    } while (now.generation < target && !options.stop.stop_requested());
  } catch (const beyond_bytes& cause) {
    throw outgrown_bytes(cause, std::move(now));
  }
  return now;
}

world_data run_on_bytes(const world_data& start, const rule_ptr& bound, const evolution& task) {
  if (const std::optional<any_state> stray = start.cells->state_beyond(bound->states())) bound->require_state(*stray);
  if (const spread_store* const spread = spread_cells_of(start)) return spread->evolved(start, bound, task);
  if (const std::optional<stand_in> repeated = stand_in::of(bound, task.options.engine)) {
    if (std::optional<world_data> end = repeated->run(start, task)) return *std::move(end);
  }
  return run_in_legs(start, bound, task.steps, task.options);
}

engine_choice choose_for_bytes(const world_data& start, const rule_ptr& whole, const evolution& task) {
  const evolve_options& options = task.options;
  if (const spread_store* const spread = spread_cells_of(start))
    return {spread->engine_for(whole, options.engine), "each process runs it on its own share"};
  if (const std::optional<stand_in> repeated = stand_in::of(whole, options.engine)) {
    if (std::optional<engine_choice> choice = repeated->choose(start, task)) return *std::move(choice);
  }
  const plan ready(start, whole, task.steps, options.engine);
  const bound_rule& bound = *ready.rule();
  const interval run{start.generation, ready.steps()};
  const exclusions barred = barred_by(ready);
  const auto best = [&] { return choose(size_of(*start.cells), bound, run, options.engine, barred).best; };
  if (options.engine != engine::automatic) return {best(), "it was asked for"};

  // Only trying will tell whether the cells fall into few classes.
  if (has_classes_to_find(bound) && best() == engine::dense && !graph_by_place(bound))
    return {engine::loop, "the rule takes the cell, and does not treat the cells as a few classes"};
  const engine chosen = best();
  return {chosen, reason_for(chosen, *start.cells, bound, run, barred)};
}

/// The rule as one of values of the world's type. Null if it is only for bytes, which the world's states must then be.
rule_ptr rule_of_values(const rule_ptr& bound, const world_data& start, const state_type& type) {
  if (bound->data().values != nullptr) {
    if (*bound->data().values == type) return bound;
    fail("the rule is for another type of state than the world has; convert the world with as<State>(world)");
  }
  if (type.is_always_byte || start.cells->is_spread()) return nullptr;
  if (!type.is_whole())
    fail("the rule is for bools, enums or integers, but the world's states are not; convert them with as or mapped");
  const rule_ptr wide = bound->widened();
  return wide && wide->type() == type ? wide : nullptr;
}

/// A world of wide integers as bytes, if it has a population, they all fit, and the run would repay the change.
std::optional<world_data> bytes_for_run(const world_data& now, std::int64_t steps, engine wanted) {
  constexpr std::int64_t long_run = 64;
  const bool is_repaid = now.cells->values() == nullptr || steps >= long_run || wanted != engine::automatic;
  world_data bytes = now;
  bytes.cells = is_repaid && now.cells->is_listable() ? narrowed_if_fitting(now.cells) : nullptr;
  return bytes.cells ? std::optional(std::move(bytes)) : std::nullopt;
}

/// Integers run as bytes while they fit, and otherwise as values, in ever longer legs between which they are looked at
/// again. A lazy world is always of values, since nothing is known of its states.
world_data run_on_integers(world_data now, const rule_ptr& narrow, const rule_ptr& wide, const evolution& task) {
  const std::int64_t target = now.generation + task.steps;
  for (std::int64_t leg = 256;; leg = std::min(2 * leg, coordinate_limit / 2)) {
    if (const std::optional<world_data> bytes = bytes_for_run(now, target - now.generation, task.options.engine)) {
      try {
        world_data end = run_on_bytes(*bytes, narrow, {task.rule, target - now.generation, task.options});
        if (is_listable(end)) return end;
      } catch (const outgrown_bytes& problem) {
        if (is_listable(problem.reached)) now = problem.reached;
      }
    }
    const std::int64_t left = target - now.generation;
    now.cells = widened(now.cells, wide->type());
    now = run_on_values(now, wide, is_listable(now) ? std::min(leg, left) : left, task.options);
    if (now.generation == target || task.options.stop.stop_requested()) return now;
  }
}

}  // namespace

world_data evolution::run(const world_data& start, const state_type& type) const {
  require_steps(start, steps);
  require_stack();
  const interruptible own_run(nullptr);  // A user's function may start one run from inside another.
  const rule_ptr bound = plan::bind_for(rule, start, steps, options.engine);
  const rule_ptr wide = rule_of_values(bound, start, type);
  if (bound->data().values != nullptr) return run_on_values(start, wide, steps, options);
  if (type.is_bool && bound->states() > 2)
    fail("the rule has more than two states, but the world's are bool; convert it with as<any_state>(world)");
  if (wide) return run_on_integers(start, bound, wide, *this);
  return run_on_bytes(start.cells->values() != nullptr ? as_bytes(start) : start, bound, *this);
}

engine_choice evolution::choose(const world_data& start, const state_type& type) const {
  require_steps(start, steps);
  const rule_ptr whole = plan::bind_for(rule, start, steps, options.engine);
  const rule_ptr wide = rule_of_values(whole, start, type);
  if (whole->data().values != nullptr) return choose_for_values(start, *wide, steps, options.engine);
  if (!wide) return choose_for_bytes(as_bytes(start), whole, *this);
  try {
    if (const std::optional<world_data> bytes = bytes_for_run(start, steps, options.engine))
      return choose_for_bytes(*bytes, whole, *this);
  } catch (const beyond_bytes&) {  // NOLINT(bugprone-empty-catch): the run would go on with values at once.
  }
  return choose_for_values({start.topology, widened(start.cells, type), start.generation}, *wide, steps,
                           options.engine);
}

}  // namespace topolife::detail
