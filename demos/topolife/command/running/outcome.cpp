#include "command/running/outcome.hpp"

#include <topolife/core.hpp>

#include "terminal/alarm.hpp"
#include "terminal/signals.hpp"

#include <fmt/format.h>

#include <bit>
#include <chrono>
#include <iostream>

namespace command {

using namespace topolife;

namespace {

/// A power of two, since that is what HashLife takes in one stride.
std::int64_t stride_for(std::int64_t generations, std::int64_t most_strides) {
  if (most_strides == 0 || generations == 0) return generations;
  return static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(((generations - 1) / most_strides) + 1)));
}

/// Adds the time for which it lives to a total.
class stopwatch {
 public:
  explicit stopwatch(double& seconds) : seconds_(seconds) {}
  stopwatch(const stopwatch&) = delete;
  stopwatch& operator=(const stopwatch&) = delete;
  ~stopwatch() { seconds_ += std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count(); }

 private:
  double& seconds_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

/// Whatever cuts it short, it ends with the last whole generation that it reached.
class journey {
 public:
  journey(const request& wanted, outcome start, const evolve_options& options, const onlooker& on_the_way)
      : wanted_(wanted), options_(options), on_the_way_(on_the_way), now_(std::move(start)) {}

  outcome run() && {
    any_world& w = now_.state.world;
    const std::int64_t generations = wanted_.generations.value_or(wanted_.until_cycle ? default_cycle_limit : 0);
    std::int64_t last = w.generation() + generations;
    try {
      {
        const stopwatch timing(now_.seconds);
        now_.engine = choose_engine(w, now_.state.rule, options_).engine;
        if (wanted_.until_cycle) search_for_cycle(generations);
      }
      if (now_.cycle) last = now_.cycle->start + now_.cycle->period;
      go_to(last);
      if (wanted_.objects && !must_end()) {
        settle();
        if (now_.ash) go_to(last = now_.ash->generation);
      }
      if ((w.generation() < last || was_search_cut_) && now_.trouble.empty())
        now_.trouble = fmt::format("interrupted at generation {}", w.generation());
    } catch (const outgrown_error& problem) {
      w = problem.reached();
      now_.trouble = problem.what();
    } catch (const limit_error& problem) {
      stop_short(problem.what());
    } catch (const std::bad_alloc&) {
      stop_short("the system ran out of memory");
    }
    now_.engine = last_engine(w).value_or(now_.engine);
    return std::move(now_);
  }

 private:
  bool must_end() const {
    return !now_.trouble.empty() || options_.stop.stop_requested() ||
           (on_the_way_.watch != nullptr && on_the_way_.watch->was_asked_to_end());
  }

  evolve_options options_for_call(bool pauses_for_checkpoints) const {
    if (on_the_way_.watch == nullptr) return options_;
    return on_the_way_.watch->watching(options_, now_.state.world.generation(), pauses_for_checkpoints);
  }

  void stop_short(std::string_view cause) {
    now_.trouble = fmt::format("stopped at generation {}: {}", now_.state.world.generation(), cause);
  }

  void save_if_due() const {
    if (on_the_way_.watch == nullptr || !on_the_way_.watch->is_checkpoint_due() || must_end()) return;
    on_the_way_.save(now_);
    on_the_way_.watch->note_checkpoint();
  }

  /// The world follows the search, so that a checkpoint or an interruption keeps its progress.
  void search_for_cycle(std::int64_t limit) {
    const any_world start = now_.state.world;
    const auto follow = [this](const detail::world_data& reached) {
      now_.state.world = detail::access::face<any_world>(reached);
      save_if_due();
    };
    now_.cycle = detail::find_cycle(detail::access::data(start), {now_.state.rule, 1, options_for_call(false)}, limit,
                                    detail::state_type_of<any_state>(), follow);
    if (detail::period_of(now_.state.rule, start.topology()) == 0)
      throw error("--until-cycle needs a rule with a period, and this one draws at random");
    const bool shows_frames = wanted_.every || on_the_way_.most > 0;
    was_search_cut_ = !now_.cycle && must_end();
    if (!was_search_cut_ && (now_.cycle || shows_frames)) now_.state.world = start;
  }

  void settle() {
    const stopwatch timing(now_.seconds);
    search::settling_limits limits = wanted_.limits;
    std::optional<terminal::alarm> listener;
    limits.stop = on_the_way_.watch != nullptr ? listener.emplace(terminal::was_asked_to_end).token() : options_.stop;
    now_.ash = search::settle(now_.state.world, now_.state.rule, limits);
    was_search_cut_ = !now_.ash && must_end();
  }

  void go_to(std::int64_t last) {
    any_world& w = now_.state.world;
    const std::int64_t stride = wanted_.every.value_or(stride_for(last - w.generation(), on_the_way_.most));
    while (w.generation() < last && !must_end()) {
      if (wanted_.every || on_the_way_.most > 0) show();
      const std::int64_t next_shown = w.generation() + std::min(last - w.generation(), stride);
      while (w.generation() < next_shown && !must_end()) {
        save_if_due();
        const stopwatch timing(now_.seconds);
        w = w | evolve(now_.state.rule, next_shown - w.generation(), options_for_call(true));
      }
    }
  }

  /// A closed pipe or terminal ends the run, but must not lose it.
  void show() {
    try {
      on_the_way_.see(now_);
    } catch (const std::runtime_error& problem) {
      if (std::cout) throw;
      stop_short(problem.what());
    }
  }

  const request& wanted_;
  const evolve_options& options_;
  const onlooker& on_the_way_;
  outcome now_;
  bool was_search_cut_ = false;
};

}  // namespace

outcome advance(const request& wanted, outcome start, const evolve_options& options, const onlooker& on_the_way) {
  return journey(wanted, std::move(start), options, on_the_way).run();
}

}  // namespace command
