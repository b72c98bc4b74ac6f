// Values have no lifts, so there is little to choose. The loop runs them for as long as a list of cells describes the
// world, and after that they are computed when they are asked for.
#include "world/running/value_run.hpp"

#include "base/text/message.hpp"
#include "engines/endless_space.hpp"
#include "engines/light_cone/lazy_values.hpp"
#include "engines/loop/loop.hpp"
#include "engines/reference/reference.hpp"
#include "stores/values/value_writer.hpp"
#include "world/running/journey.hpp"

namespace topolife::detail {

namespace {

using runner_start = runner_ptr (*)(const job& task);

runner_start start_for(engine which) {
  switch (which) {
    case engine::automatic:
    case engine::loop: return start_loop_on_values;
    case engine::reference: return start_reference_on_values;
    case engine::sparse: return start_explored_loop;
    case engine::light_cone: return start_light_cone_on_values;
    default: fail("the ", to_string(which), " engine cannot run this: it takes only states that fit a byte");
  }
}

/// For how many of the steps the rule is known to keep the background uniform. It looks only so far ahead.
std::int64_t uniform_steps(const world_data& now, const bound_rule& rule, std::int64_t steps) {
  constexpr std::int64_t furthest = 1 << 12;
  if (!now.cells->is_listable()) return 0;
  endless_space space(rule, now.cells->values()->usual());
  std::int64_t known = 0;
  while (known < std::min(steps, furthest) && !space.is_steady() && space.advance(now.generation + known)) ++known;
  return space.is_steady() ? steps : known;
}

/// How many of the steps an engine that lists cells can take.
std::int64_t listed_steps(const world_data& now, const bound_rule& rule, std::int64_t steps, engine wanted) {
  const bool goes_through_all = wanted != engine::sparse && now.topology->numbering;
  if (goes_through_all && now.cells->is_a<value_array>()) return steps;
  // An array needs no trial of empty space, which may not occur.
  if (goes_through_all && value_writer::suits_array(*now.cells)) return 0;
  // A vast world that fills up will suit one sooner or later.
  const std::int64_t until_review = goes_through_all ? std::max<std::int64_t>(now.generation / 2, 256) : steps;
  const std::int64_t uniform = uniform_steps(now, rule, std::min(steps, until_review));
  if (uniform > 0 || steps == 0 || goes_through_all) return uniform;
  if (wanted == engine::automatic || wanted == engine::light_cone) return 0;
  fail("the ", to_string(wanted), " engine cannot run this: ",
       now.cells->is_listable() ? "the rule may bring empty space to life"
                                : "the world may have infinitely many live cells");
}

}  // namespace

world_data run_on_values(world_data now, const rule_ptr& rule, std::int64_t steps, const evolve_options& options) {
  const runner_start start = start_for(options.engine);
  const engine which = options.engine == engine::automatic ? engine::loop : options.engine;
  const std::int64_t target = now.generation + steps;
  while (now.generation < target && !options.stop.stop_requested()) {
    const std::int64_t left = target - now.generation;
    if (const std::int64_t listed = listed_steps(now, *rule, left, options.engine); listed > 0) {
      journey trip(std::move(now), rule, listed, options);
      trip.run(which, {.start = start});
      now = std::move(trip).finish();
    } else if (now.topology->numbering) {
      now.cells = as_value_array(now.cells);
    } else {
      now = {now.topology, as_lazy_values(now.cells)->then({.rule = rule, .run = {now.generation, left}}), target,
             engine::light_cone};
      if (options.progress) options.progress(target);
    }
  }
  return now;
}

engine_choice choose_for_values(const world_data& start, const bound_rule& rule, std::int64_t steps, engine wanted) {
  start_for(wanted);
  const bool is_listed =
      listed_steps(start, rule, std::max<std::int64_t>(steps, 1), wanted) > 0 || start.topology->numbering;
  if (wanted != engine::automatic) return {wanted, "it was asked for"};
  if (is_listed) return {engine::loop, "the states are not bytes"};
  return {engine::light_cone, "the states are not bytes, and infinitely many cells may be alive"};
}

}  // namespace topolife::detail
