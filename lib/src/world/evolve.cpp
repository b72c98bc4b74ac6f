// What every run has in common: checking the request, reporting progress, stopping when told to or at a limit, and
// changing engine when another would be faster.
#include <topolife/evolve.hpp>

#include "base/interruption.hpp"
#include "base/message.hpp"
#include "engines/runner.hpp"

#include <chrono>

namespace topolife::detail {
namespace {

using clock = std::chrono::steady_clock;
using seconds = std::chrono::duration<double>;

class driver {
 public:
  driver(world_data start, rule_ptr rule, std::int64_t steps, const evolve_options& options)
      : now_(std::move(start)), rule_(std::move(rule)), target_(now_.generation + steps), options_(options) {}

  /// Runs one engine to the end, or until `should_yield`. That is asked between leaps and, if `yields_at_once`,
  /// during them too.
  void run(engine which, const std::function<bool()>& should_yield = {}, bool yields_at_once = false) {
    if (is_done()) return;
    const auto must_pause = [&] { return is_stopped() || (should_yield && should_yield()); };
    const std::function<bool()> must_interrupt = [&] { return yields_at_once ? must_pause() : is_stopped(); };
    runner_ptr engine_state;
    try {
      const interruptible scope(&must_interrupt);
      engine_state = start(which, {now_.cells, rule_, options_.threads});
      do {
        now_.generation += engine_state->advance(remaining());
      } while (remaining() > 0 && !must_pause());
    } catch (const interrupted&) {
      if (!engine_state) return;
    } catch (const limit_error& problem) {
      if (engine_state) keep(*engine_state, which);
      give_up(problem.what());
    }
    keep(*engine_state, which);
    if (engine_state->generations_lost() > 0) give_up("a later world would not fit the memory budget");
  }

  /// Nothing tells in advance whether a pattern is regular enough for HashLife. Tiles take a steady time, though, so
  /// that can be foreseen. HashLife is given a fifth of it, and more whenever the forecast has grown much; it also
  /// earns what tiles would have spent on each generation that it completes. So the loser costs little.
  void race() {
    constexpr double share = 0.2;
    constexpr seconds shortest_turn(0.001);
    seconds owed{};
    while (!is_done()) {
      const seconds enough = ((2 * owed) + shortest_turn) / share;
      seconds forecast = forecast_from_tree();
      if (forecast <= enough) forecast = run_tiles_until(enough);
      if (is_done()) return;

      const seconds turn = (share * forecast) - owed;
      const seconds a_generation = forecast / static_cast<double>(remaining());
      const clock::time_point began = clock::now();
      const auto unearned = [&, first = now_.generation] {
        return clock::now() - began - (a_generation * static_cast<double>(now_.generation - first));
      };
      try {
        run(engine::hashlife, [&] { return unearned() > turn; }, true);
      } catch (const outgrown_error&) {
        return run(engine::tiles);
      }
      owed += std::max<seconds>(turn, unearned());
    }
  }

  world_data finish() {
    if (options_.progress) options_.progress(now_.generation);
    return std::move(now_);
  }

 private:
  std::int64_t remaining() const { return target_ - now_.generation; }
  bool is_done() const { return remaining() == 0 || options_.stop.stop_requested(); }

  void keep(runner& engine_state, engine which) {
    try {
      now_.cells = engine_state.finish();
    } catch (const limit_error& problem) {
      now_.generation = handed_over_at_;
      give_up(problem.what());
    }
    now_.generation -= engine_state.generations_lost();
    now_.made_by = which;
    handed_over_at_ = now_.generation;
  }

  [[noreturn]] void give_up(std::string_view cause) const {
    throw outgrown_error(concat("the run cannot go past generation ", now_.generation, ": ", cause),
                         access::face<any_world>(now_));
  }

  bool is_stopped() {
    const interruptible shield(nullptr);  // The callback may use the library.
    if (options_.progress && clock::now() >= next_report_) {
      options_.progress(now_.generation);
      next_report_ = clock::now() + std::chrono::milliseconds(20);
    }
    return options_.stop.stop_requested();
  }

  /// A world that is held as a tree may be too large even to lay out as tiles.
  seconds forecast_from_tree() const {
    constexpr seconds a_leaf_a_step(1e-8);
    constexpr double steps_to_convert = 500;
    return now_.cells->leaves() * (static_cast<double>(remaining()) + steps_to_convert) * a_leaf_a_step;
  }

  /// Gives the forecast for the rest of the run, once that passes `enough`.
  seconds run_tiles_until(seconds enough) {
    constexpr seconds shortest_sample(0.0005);
    seconds forecast{};
    std::optional<clock::time_point> sample_began;
    std::int64_t sample_generation = 0;
    run(engine::tiles, [&] {
      const clock::time_point time = clock::now();
      if (sample_began && time - *sample_began < shortest_sample) return false;
      if (sample_began) {
        forecast = (time - *sample_began) *
                   (static_cast<double>(remaining()) / static_cast<double>(now_.generation - sample_generation));
      }
      sample_began = time;
      sample_generation = now_.generation;
      return forecast > enough;
    });
    return forecast;
  }

  world_data now_;
  rule_ptr rule_;
  std::int64_t handed_over_at_ = now_.generation;  // The generation of `now_.cells`, while an engine runs ahead.
  std::int64_t target_;
  const evolve_options& options_;
  clock::time_point next_report_;
};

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

  const engine chosen = detail::choose(*start.cells, *bound, options.engine);
  driver journey(start, bound, steps, options);
  if (options.engine == engine::automatic && chosen == engine::tiles &&
      hashlife_obstacle(*start.cells, *bound).empty()) {
    journey.race();
  } else {
    journey.run(chosen);
  }
  return journey.finish();
}

engine_choice evolution::choose(const world_data& start) const {
  const rule_ptr bound = bind(rule, start.topology);
  const engine chosen = detail::choose(*start.cells, *bound, options.engine);
  return {chosen, options.engine == engine::automatic ? reason_for(chosen, *start.cells, *bound) : "it was asked for"};
}

}  // namespace topolife::detail
