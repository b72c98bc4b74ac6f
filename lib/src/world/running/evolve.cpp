// Checks what `evolve` was asked for, and sets it going.
#include <topolife/evolve.hpp>

#include "base/text/message.hpp"
#include "base/threads/interruption.hpp"
#include "world/running/choice.hpp"
#include "world/running/journey.hpp"
#include "world/running/learning.hpp"
#include "world/running/spread_store.hpp"

#include <limits>

namespace topolife::detail {

namespace {

/// A table is checked against its function before it is used again, unless the whole run would take fewer calls.
double calls_worth_checking(const topology_data& topology, std::int64_t steps, engine wanted) {
  constexpr double always_worth = 1 << 12;
  if (wanted != engine::automatic || !topology.numbering) return std::numeric_limits<double>::infinity();
  return always_worth + (static_cast<double>(topology.numbering->slots()) * static_cast<double>(steps));
}

world_data run_leg(const world_data& start, const rule_ptr& rule, std::int64_t steps, const evolve_options& options) {
  journey trip(start, rule, steps, options);
  const bool learns = rule->is_learnt_by_running() && (start.topology->lattice || start.topology->numbering) &&
                      (options.engine != engine::automatic || is_worth_learning(*start.cells, steps));
  if (learns) trip.start_learning();
  try {
    const choice way = choose(size_of(*start.cells), *rule, trip.rest(), options.engine, {.learners = !learns});
    steer(trip, way, options.engine != engine::automatic, {.learners = !learns});
  } catch (const cannot_learn&) {
    trip.stop_learning();
    const exclusions barred{.learners = true};
    steer(trip, choose(size_of(trip.cells()), *rule, trip.rest(), engine::automatic, barred), false, barred);
  }
  return std::move(trip).finish();
}

/// A rule that asks for the generation is tabulated afresh for each, unless the world is so small that calling is
/// quicker.
rule_ptr rule_for_next_step(const world_data& now, const rule_ptr& rule, engine wanted) {
  constexpr double fewest_cells = 1 << 11;
  const bool is_small =
      wanted == engine::automatic && now.cells->is_listable() && size_of(*now.cells).in_play < fewest_cells;
  return !is_small && rule->needs_table_for_each_generation()
             ? std::make_shared<const bound_rule>(*rule, now.generation)
             : rule;
}

/// What such a rule does to endless space must be followed a generation at a time. That is done in legs, between which
/// the run can be stopped.
std::int64_t longest_leg(const world_data& now, const bound_rule& rule) {
  constexpr std::int64_t few_generations = 64;
  const bool has_background = !now.topology->numbering && now.cells->is_listable() &&
                              rule.keeps_uniform(now.cells->background(), {now.generation, few_generations});
  return has_background && rule.has_asked_generation() ? 1 << 16 : coordinate_limit;
}

world_data run_with_time(world_data now, const rule_ptr& rule, std::int64_t steps, const evolve_options& options) {
  const std::int64_t target = now.generation + steps;
  do {
    const rule_ptr next = rule_for_next_step(now, rule, options.engine);
    const std::int64_t left = target - now.generation;
    now = run_leg(now, next, left <= 1 ? left : std::min(next != rule ? 1 : longest_leg(now, *rule), left), options);
  } while (now.generation < target && !options.stop.stop_requested());
  return now;
}

}  // namespace

world_data evolution::run(const world_data& start, bool is_boolean) const {
  if (steps < 0) fail("cannot evolve by ", steps, " generations: time runs only forward");
  if (steps >= coordinate_limit || start.generation + steps >= coordinate_limit) {
    fail<limit_error>(steps, " generations after generation ", start.generation, " passes the limit of 2^62");
  }
  const interruptible own_run(nullptr);  // A user's function may start one run from inside another.
  const rule_ptr bound = bind(rule, start.topology, calls_worth_checking(*start.topology, steps, options.engine));
  if (is_boolean && bound->states() > 2) {
    fail("the rule has more than two states, but the world's are bool; convert it with as<any_state>(world)");
  }
  if (const std::optional<any_state> stray = start.cells->state_beyond(bound->states())) bound->require_state(*stray);

  if (const spread_store* const spread = spread_cells_of(start)) return spread->evolved(start, bound, *this);
  if (bound->data().is_timed) return run_with_time(start, bound, steps, options);
  return run_leg(start, bound, steps, options);
}

engine_choice evolution::choose(const world_data& start) const {
  if (const spread_store* const spread = spread_cells_of(start))
    return {spread->engine_for(bind(rule, start.topology), options.engine), "each process runs it on its own share"};
  const rule_ptr bound = rule_for_next_step(start, bind(rule, start.topology), options.engine);
  constexpr std::int64_t long_run = 1 << 10;
  const interval run{start.generation, long_run};
  const engine chosen = detail::choose(size_of(*start.cells), *bound, run, options.engine).best;
  return {chosen,
          options.engine == engine::automatic ? reason_for(chosen, *start.cells, *bound, run) : "it was asked for"};
}

}  // namespace topolife::detail
