// `topolife run` and `topolife play`.
#include <topolife/core.hpp>

#include "command/output/film.hpp"
#include "command/output/output_checks.hpp"
#include "command/output/outputs.hpp"
#include "command/output/report.hpp"
#include "command/output/rescue.hpp"
#include "command/running/crew.hpp"
#include "command/running/seeds.hpp"
#include "command/running/watcher.hpp"
#include "player/player.hpp"
#include "terminal/animation.hpp"
#include "terminal/signals.hpp"

#include <algorithm>
#include <iostream>
#include <set>

namespace command {
namespace {

using namespace topolife;

/// --max-memory is for the run. What that reached must be saved even if it filled the budget, so this lifts it a while.
class saving_budget {
 public:
  explicit saving_budget(std::size_t whole) { set_memory_budget(std::max(before_, whole)); }
  saving_budget(const saving_budget&) = delete;
  saving_budget& operator=(const saving_budget&) = delete;
  ~saving_budget() { set_memory_budget(before_); }

 private:
  std::size_t before_ = memory_budget();
};

/// An endless world is computed only as it is drawn, which may take long, and no file can resume it.
bool is_endless(const any_world& w) { return !has_population(w); }

/// Sends the worlds on the way, and the last, wherever they were asked to go.
class printer {
 public:
  printer(const request& wanted, const crew& processes, const document& start, std::size_t whole_budget)
      : wanted_(wanted),
        crew_(processes),
        whole_budget_(whole_budget),
        first_generation_(start.world.generation()),
        screen_(std::chrono::milliseconds(wanted.delay.value_or(0))) {
    if (image_format_of(wanted)) film_ = start_film(wanted, start);
  }

  void frame(const outcome& now) {
    std::optional<terminal::nothing_to_lose> hurry;
    if (is_endless(now.state.world)) hurry.emplace();
    film(now);
    if (wanted_.every && !wanted_.plays) print_frame(now);
  }

  /// One that fails, as on a full disk, is no reason to end the run.
  void checkpoint(const outcome& now) {
    if (is_endless(now.state.world)) return;
    const saving_budget lifted(whole_budget_);
    try {
      save(now);
    } catch (const error& problem) {
      warn_once({std::string("a checkpoint failed: ") + problem.what()});
    }
  }

  void result(const outcome& end) {
    std::optional<terminal::nothing_to_lose> hurry;
    if (is_endless(end.state.world)) hurry.emplace();
    const saving_budget lifted(whole_budget_);
    std::cout.flush();  // The file may be standard output by another name.
    if (saves_to_file(wanted_)) {
      save_last(end);
    } else if (film_) {
      film(end);
      std::cout << film_->bytes();
    }

    const std::optional<file_format> format = printed_format(wanted_);
    const bool is_for_people = !wanted_.json && !format && !film_ && wanted_.output.empty();
    const any_world& w = end.state.world;
    if (wanted_.json || (wanted_.every && !wanted_.plays)) {
      print_frame(end);
    } else if (format && format != file_format::text) {
      crew_.with_whole(end.state, [&](const document& whole) {
        write_document(std::cout, whole, *format);
        if (const auto warning = detail::warning_about_golly(whole, *format)) warn_once({*warning});
      });
    } else if (format || (is_for_people && !wanted_.plays && crew_.any(crew_.leads() && fits_screen(wanted_, w)))) {
      std::cout << picture_of(wanted_, w) << '\n';
    }
    if (is_for_people) {
      std::cout << plain_summary(wanted_, end) << '\n';
    } else if (!wanted_.json && (wanted_.until_cycle || wanted_.objects)) {
      std::cerr << plain_summary(wanted_, end) << '\n';
    }
  }

 private:
  /// If the output's format proves unable to hold what the run has reached, that is saved in one that can.
  void save_last(const outcome& end) {
    std::optional<std::string> picture;
    try {
      if (!film_) return save(end);
      film(end);
      picture = film_->bytes();
      crew_.by_leader([&] { save_bytes(wanted_.output, *picture); });
    } catch (const error& problem) {
      const bool has_run = wanted_.plays || end.state.world.generation() != first_generation_;
      if (!has_run || is_endless(end.state.world) || crew_.saves_together(wanted_) || picture) throw;
      crew_.with_whole(end.state, [&](const document& whole) {
        const bool is_fault_of_format =
            film_ || !can_hold(wanted_.format ? *wanted_.format : format_for(wanted_.output), whole);
        if (is_fault_of_format) throw error(problem.what() + rescue(wanted_.output, whole));
      });
      throw;
    }
  }

  void save(const outcome& now) {
    if (crew_.saves_together(wanted_)) return crew_.save_together(wanted_, now.state);
    std::vector<std::string> warnings;
    crew_.with_whole(now.state,
                     [&](const document& whole) { save_file(wanted_.output, whole, wanted_.format, warnings); });
    warn_once(warnings);
  }

  void warn_once(std::vector<std::string> warnings) {
    std::erase_if(warnings, [this](const std::string& warning) { return !warned_.insert(warning).second; });
    warn(warnings);
  }

  /// A run that is cut short may end where it was last seen.
  void film(const outcome& now) {
    const std::int64_t generation = now.state.world.generation();
    if (film_ && std::exchange(last_filmed_, generation) != generation) film_->add(now.state.world);
  }

  void print_frame(const outcome& now) {
    if (wanted_.json) {
      std::cout << json_summary(wanted_, now) << '\n';
    } else if (!film_) {
      screen_.show("generation " + std::to_string(now.state.world.generation()), picture_of(wanted_, now.state.world));
    }
  }

  const request& wanted_;
  const crew& crew_;
  std::size_t whole_budget_;
  std::int64_t first_generation_;
  std::set<std::string> warned_;
  terminal::animation screen_;
  std::optional<pictures::recording> film_;
  std::optional<std::int64_t> last_filmed_;
};

outcome run_watched(const request& wanted, const crew& processes, outcome start, printer& out) {
  const std::int64_t first = start.state.world.generation();
  watcher watch(processes, first,
                wanted.until_cycle ? std::nullopt : std::optional(first + wanted.generations.value_or(0)),
                wanted.checkpoint);
  const auto see = [&](const outcome& now) {
    if (wanted.every) watch.clear();
    out.frame(now);
  };
  const onlooker on_the_way{see, frames_wanted(wanted, start.state.world), &watch,
                            std::bind_front(&printer::checkpoint, &out)};
  return advance(wanted, std::move(start), {.engine = wanted.engine, .threads = wanted.threads}, on_the_way);
}

outcome play(const request& wanted, const crew& processes, outcome start, printer& out) {
  const evolve_options running{.engine = wanted.engine, .threads = wanted.threads};
  if (wanted.until_cycle) {
    const std::int64_t first = start.state.world.generation();
    watcher watch(processes, first, std::nullopt, std::nullopt);
    start.cycle = find_cycle(start.state.world, start.state.rule, wanted.generations.value_or(default_cycle_limit),
                             watch.watching(running, first, false));
  }
  start.engine = choose_engine(start.state.world, start.state.rule, running).engine;
  std::int64_t frames_left = frames_wanted(wanted, start.state.world);
  outcome end = player::play(wanted, std::move(start), [&](const outcome& now) {
    if (frames_left-- > 0) out.frame(now);
  });
  end.engine = last_engine(end.state.world).value_or(end.engine);
  return end;
}

}  // namespace

int crew::run(const request& wanted) const {
  const std::size_t whole_budget = memory_budget();
  if (wanted.max_memory) set_memory_budget(*wanted.max_memory);
  if (wanted.seeds) {
    const setting where = parse_setting(wanted.words, wanted.reading);
    warn(where.warnings);
    run_seeds(wanted, where, *this);
    return 0;
  }

  outcome start{open(wanted), wanted.engine, wanted.density ? std::optional(wanted.seed) : std::nullopt};
  warn(start.state.warnings);
  by_leader([&] {
    const saving_budget lifted(whole_budget);
    check_output(wanted, start.state, saves_together(wanted));
  });
  printer out(wanted, *this, start.state, whole_budget);
  terminal::defer_ending_signals();
  const outcome end = (wanted.plays ? play : run_watched)(wanted, *this, std::move(start), out);
  if (!end.trouble.empty()) std::cerr << "topolife: " << terminal::harmless(end.trouble) << '\n';
  out.result(end);
  return end.trouble.empty() ? 0 : 1;
}

}  // namespace command
