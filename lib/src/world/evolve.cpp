// Checks what `evolve` was asked for, and sets it going.
#include <topolife/evolve.hpp>

#include "base/interruption.hpp"
#include "base/message.hpp"
#include "world/choice.hpp"
#include "world/journey.hpp"
#include "world/learning.hpp"

namespace topolife::detail {

namespace {

void travel(journey& trip, const choice& way) {
  if (way.challenger != engine::automatic) {
    race(trip, way.best, way.challenger);
  } else {
    trip.run(way.best);
  }
}

}  // namespace

world_data evolution::run(const world_data& start, bool is_boolean) const {
  if (steps < 0) fail("cannot evolve by ", steps, " generations: time runs only forward");
  if (steps >= coordinate_limit || start.generation + steps >= coordinate_limit) {
    fail<limit_error>(steps, " generations after generation ", start.generation, " passes the limit of 2^62");
  }
  const interruptible own_run(nullptr);  // A user's function may start one run from inside another.
  const rule_ptr bound = bind(rule, start.topology);
  if (is_boolean && bound->states() > 2) {
    fail("the rule has more than two states, but the world's are bool; convert it with as<any_state>(world)");
  }
  if (const std::optional<any_state> stray = start.cells->state_beyond(bound->states())) bound->require_state(*stray);

  journey trip(start, bound, steps, options);
  const bool learns = bound->is_learnt_by_running() && (start.topology->lattice || start.topology->numbering) &&
                      (options.engine != engine::automatic || is_worth_learning(*start.cells, steps));
  if (learns) trip.start_learning();
  try {
    travel(trip, detail::choose(*start.cells, *bound, options.engine, learns));
  } catch (const cannot_learn&) {
    trip.stop_learning();
    travel(trip, detail::choose(trip.cells(), *bound, engine::automatic, false));
  }
  return std::move(trip).finish();
}

engine_choice evolution::choose(const world_data& start) const {
  const rule_ptr bound = bind(rule, start.topology);
  const engine chosen = detail::choose(*start.cells, *bound, options.engine).best;
  return {chosen, options.engine == engine::automatic ? reason_for(chosen, *start.cells, *bound) : "it was asked for"};
}

}  // namespace topolife::detail
