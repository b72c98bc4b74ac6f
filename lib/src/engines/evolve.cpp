// What every run has in common: checking the request, reporting progress, and stopping when told to or at a limit.
#include <topolife/detail/message.hpp>
#include <topolife/evolve.hpp>

#include "engines/engines.hpp"

#include <chrono>

namespace topolife::detail {
namespace {

/// Runs in slices of a few hundredths of a second, between which the caller is heard.
world_data run_in_slices(world_data now, const rule_ptr& rule, engine chosen, std::int64_t target,
                         const evolve_options& options) {
  using clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds brief(25);
  const bool is_watched = options.progress || options.stop.stop_possible();
  std::int64_t slice = is_watched ? 1 : target - now.generation;
  while (now.generation < target && !options.stop.stop_requested()) {
    const std::int64_t steps = std::min(slice, target - now.generation);
    const clock::time_point began = is_watched ? clock::now() : clock::time_point{};
    try {
      now = {now.topology, advance(chosen, now.cells, rule, steps), now.generation + steps, chosen};
    } catch (const limit_error& problem) {
      if (steps == 1) {
        throw outgrown_error(concat("the run cannot go past generation ", now.generation, ": ", problem.what()),
                             access::face<any_world>(now));
      }
      slice = steps / 2;  // Closes in on the last whole generation.
      continue;
    }
    if (!is_watched) continue;
    const clock::duration taken = clock::now() - began;
    if (taken < brief && slice < coordinate_limit / 2) slice *= 2;
    if (taken > 4 * brief && slice > 1) slice /= 2;
    if (options.progress) options.progress(now.generation);
  }
  return now;
}

}  // namespace

world_data evolution::run(const world_data& start, bool is_boolean) const {
  if (steps < 0) fail("cannot evolve by ", steps, " generations: time runs only forward");
  if (steps >= coordinate_limit || start.generation + steps >= coordinate_limit) {
    fail<limit_error>(steps, " generations after generation ", start.generation, " passes the limit of 2^62");
  }
  const rule_ptr bound = bind(rule, start.topology);
  if (is_boolean && bound->states() > 2) {
    fail("the rule has more than two states, but the world's are bool; convert it with as<any_state>(world)");
  }
  if (const std::optional<any_state> stray = start.cells->state_beyond(bound->states())) bound->require_state(*stray);

  const engine chosen = detail::choose(*start.cells, *bound, options.engine).engine;
  return run_in_slices(start, bound, chosen, start.generation + steps, options);
}

engine_choice evolution::choose(const world_data& start) const {
  return detail::choose(*start.cells, *bind(rule, start.topology), options.engine);
}

}  // namespace topolife::detail
