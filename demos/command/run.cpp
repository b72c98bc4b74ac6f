#include "command/run.hpp"

#include <topolife/core.hpp>

#include "command/film.hpp"
#include "command/outputs.hpp"
#include "command/report.hpp"
#include "command/seeds.hpp"
#include "command/watcher.hpp"
#include "player/player.hpp"
#include "terminal/animation.hpp"
#include "terminal/signals.hpp"

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <set>
#include <sstream>

namespace command {
namespace {

using namespace topolife;
namespace fs = std::filesystem;

bool looks_like_apgcode(std::string_view text) {
  return text.starts_with('x') && text.find('_') != std::string_view::npos &&
         text.find_first_of("./") == std::string_view::npos;
}

/// A file that exists wins over a pattern of the same name.
document open_pattern(const request& wanted) {
  if (wanted.file == "-") return read_document(std::cin, wanted.words, "standard input", wanted.reading);
  if (std::error_code ignored; !fs::exists(wanted.file, ignored)) {
    if (std::ranges::count(named_patterns(), wanted.file, &catalogue_entry::name) > 0)
      return open_named(wanted.file, wanted.words, wanted.reading);
    if (looks_like_apgcode(wanted.file)) return parse_document(wanted.file, wanted.words, wanted.reading);
    if (wanted.file.find_first_of("./") == std::string::npos)
      throw error(wanted.file + ": there is no such file, and `topolife patterns` has no such name");
  }
  return open_file(wanted.file, wanted.words, wanted.reading);
}

document open_start(const request& wanted) {
  if (wanted.density) return soup_start(wanted, parse_setting(wanted.words, wanted.reading), wanted.seed);
  document start = open_pattern(wanted);
  const auto has = [&](std::string_view part) {
    return wanted.words.rule.empty() && start.rule.name().find(part) != std::string::npos;
  };
  if ((wanted.synchrony && has("asynchronous(")) || (wanted.noise && has("noisy("))) {
    throw error("the file's rule, " + start.rule.name() +
                ", has its chance already; give no flag to resume it, or -r to replace it");
  }
  start.rule = with_chance(wanted, start.rule, wanted.seed);
  return start;
}

bool saves_to_file(const request& wanted) { return !wanted.output.empty() && wanted.output != "-"; }

/// The format to print, if one was asked for.
std::optional<file_format> printed_format(const request& wanted) {
  if (saves_to_file(wanted) || wanted.image) return std::nullopt;
  return wanted.output == "-" ? wanted.format.value_or(file_format::coords) : wanted.format;
}

file_format format_named_by(const std::string& file) {
  try {
    return format_for(file);
  } catch (const error& problem) {
    throw error(problem.what() + std::string(", or for a picture .svg, .png, .gif, .csv"));
  }
}

/// So that a long run is not lost to a mistake that could have been seen at the start.
void check_output(const request& wanted, const document& start) {
  std::optional<file_format> format = printed_format(wanted);
  if (saves_to_file(wanted)) {
    if (!image_format_of(wanted)) format = wanted.format ? *wanted.format : format_named_by(wanted.output);
    check_writable(wanted.output);
  }
  if (image_format_of(wanted) || (!format && (!wanted.window || wanted.plays))) return;
  const any_world blank(start.world.topology());
  if (wanted.window || (format == file_format::text && !start.world.topology().lattice())) {
    display(blank, wanted.window.value_or(any_region{}));
  }
  if (!format || format == file_format::text || (format == file_format::npy && blank.topology().is_finite())) return;
  std::ostringstream nowhere;
  write_document(nowhere, {blank, start.rule}, *format);
}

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
bool is_endless(const any_world& w) { return !detail::is_listable(detail::access::data(w)); }

/// Sends the worlds on the way, and the last, wherever they were asked to go.
class printer {
 public:
  printer(const request& wanted, const document& start, std::size_t whole_budget)
      : wanted_(wanted), whole_budget_(whole_budget), screen_(std::chrono::milliseconds(wanted.delay.value_or(0))) {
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
      if (film_ && frames_wanted(wanted_, now.state.world) == 0) film(now);
      if (!film_ || last_filmed_) save(now);
    } catch (const error& problem) {
      warn_once({std::string("a checkpoint failed: ") + problem.what()});
    }
  }

  void result(const outcome& end) {
    std::optional<terminal::nothing_to_lose> hurry;
    if (is_endless(end.state.world)) hurry.emplace();
    const saving_budget lifted(whole_budget_);
    film(end);
    std::cout.flush();  // The file may be standard output by another name.
    if (saves_to_file(wanted_)) save(end);
    if (film_ && !saves_to_file(wanted_)) std::cout << film_->bytes();

    const std::optional<file_format> format = printed_format(wanted_);
    const bool is_for_people = !wanted_.json && !format && !film_ && wanted_.output.empty();
    const any_world& w = end.state.world;
    if (wanted_.json || (wanted_.every && !wanted_.plays)) {
      print_frame(end);
    } else if (format && format != file_format::text) {
      write_document(std::cout, end.state, *format);
      if (const auto warning = detail::warning_about_golly(end.state, *format)) warn_once({*warning});
    } else if (format || (is_for_people && !wanted_.plays && fits_screen(wanted_, w))) {
      std::cout << picture_of(wanted_, w) << '\n';
    }
    if (is_for_people) {
      std::cout << plain_summary(wanted_, end) << '\n';
    } else if (!wanted_.json && (wanted_.until_cycle || wanted_.objects)) {
      std::cerr << plain_summary(wanted_, end) << '\n';
    }
  }

 private:
  void save(const outcome& now) {
    std::vector<std::string> warnings;
    if (film_) {
      warnings = save_bytes(wanted_.output, film_->bytes());
    } else {
      save_file(wanted_.output, now.state, wanted_.format, warnings);
    }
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
  std::size_t whole_budget_;
  std::set<std::string> warned_;
  terminal::animation screen_;
  std::optional<pictures::recording> film_;
  std::optional<std::int64_t> last_filmed_;
};

outcome run_watched(const request& wanted, const outcome& start, printer& out) {
  const std::int64_t first = start.state.world.generation();
  watcher watch(first, wanted.until_cycle ? std::nullopt : std::optional(first + wanted.generations.value_or(0)),
                wanted.checkpoint);
  const auto see = [&](const outcome& now) {
    if (wanted.every) watch.clear();
    out.frame(now);
  };
  return advance(wanted, start, {.engine = wanted.engine, .threads = wanted.threads},
                 {see, frames_wanted(wanted, start.state.world), &watch, std::bind_front(&printer::checkpoint, &out)});
}

outcome play(const request& wanted, outcome start, printer& out) {
  const std::int64_t first = start.state.world.generation();
  player::settings choices{.running = {.engine = wanted.engine, .threads = wanted.threads},
                           .stride = wanted.every.value_or(1),
                           .delay = std::chrono::milliseconds(wanted.delay.value_or(60)),
                           .window = wanted.window,
                           .alive = wanted.alive,
                           .dead = wanted.dead,
                           .density = wanted.density.value_or(0.35),
                           .radius = wanted.radius,
                           .seed = wanted.seed};
  if (wanted.generations) choices.pause_at = first + *wanted.generations;
  if (wanted.until_cycle) {
    watcher watch(first, std::nullopt, std::nullopt);
    start.cycle = find_cycle(start.state.world, start.state.rule, wanted.generations.value_or(default_cycle_limit),
                             watch.watching(choices.running, first, false));
    if (start.cycle) choices.pause_at = start.cycle->start + start.cycle->period;
  }
  start.engine = choose_engine(start.state.world, start.state.rule, choices.running).engine;
  const std::int64_t most_frames = frames_wanted(wanted, start.state.world);
  choices.before_step = [&, frames = std::int64_t{0}](const any_world& w) mutable {
    if (frames++ < most_frames) out.frame({{w, start.state.rule}, start.engine});
  };

  const player::ending end = player::play(start.state.world, start.state.rule, choices);
  start.state.world = end.world;
  start.engine = last_engine(end.world).value_or(start.engine);
  start.seconds = end.seconds;
  if (start.seed || end.seed != wanted.seed) start.seed = end.seed;
  return start;
}

}  // namespace

int run(const request& wanted) {
  const std::size_t whole_budget = memory_budget();
  if (wanted.max_memory) set_memory_budget(*wanted.max_memory);
  if (wanted.seeds) {
    const setting where = parse_setting(wanted.words, wanted.reading);
    warn(where.warnings);
    run_seeds(wanted, where, *wanted.seeds);
    return 0;
  }

  const outcome start{open_start(wanted), wanted.engine, wanted.density ? std::optional(wanted.seed) : std::nullopt};
  warn(start.state.warnings);
  check_output(wanted, start.state);
  printer out(wanted, start.state, whole_budget);
  terminal::defer_ending_signals();
  const outcome end = wanted.plays ? play(wanted, start, out) : run_watched(wanted, start, out);
  if (!end.trouble.empty()) std::cerr << "topolife: " << terminal::harmless(end.trouble) << '\n';
  out.result(end);
  return end.trouble.empty() ? 0 : 1;
}

}  // namespace command
