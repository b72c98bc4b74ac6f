#include "command/running/seeds.hpp"

#include <topolife/core.hpp>
#include <topolife/detail/soup_lanes.hpp>

#include "base/text/text.hpp"
#include "base/threads/batches.hpp"
#include "base/threads/parallel.hpp"
#include "bytes/atomic_file.hpp"
#include "bytes/input.hpp"
#include "command/output/film.hpp"
#include "command/output/output_checks.hpp"
#include "command/output/outputs.hpp"
#include "command/output/report.hpp"
#include "command/running/rounds.hpp"
#include "command/running/start.hpp"
#include "terminal/alarm.hpp"
#include "terminal/signals.hpp"
#include "topology/geometry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <ranges>
#include <utility>

namespace command {
namespace {

using namespace topolife;

std::string line_for_seed(const request& wanted, const setting& where, std::uint64_t seed,
                          const std::stop_token& stop) {
  try {
    const outcome result = advance(wanted, {soup_start(wanted, where, seed), wanted.engine, seed},
                                   {.engine = wanted.engine, .threads = 1, .stop = stop});
    if (!result.trouble.empty()) throw error(result.trouble);
    return json_summary(wanted, result) + '\n';
  } catch (const std::exception& problem) {
    throw error(fmt::format("seed {}: {}", seed, problem.what()));
  }
}

/// Finds the cycles of many soups at once, and says of each what a run of its own would.
class lane_lines {
 public:
  lane_lines(const request& wanted, const setting& where)
      : wanted_(wanted),
        where_(where),
        writer_(where.topology, where.rule),
        engine_(choose_engine(world(where.topology, soup(*wanted.density)), where.rule).engine),
        extent_(where.topology.lattice() ? where.topology.lattice()->extent() : std::nullopt) {}

  std::string of(std::uint64_t first_seed, std::size_t soups, const std::stop_token& stop) const {
    std::vector<std::string> lines(soups);
    auto last_done = std::chrono::steady_clock::now();
    const auto note = [&](std::size_t number, const std::optional<cycle>& found, std::span<const any_state> states) {
      if (!found) return;
      // The lanes share their time, so each soup is given that since the one before was done.
      const auto now = std::chrono::steady_clock::now();
      const std::chrono::duration<double> seconds = now - std::exchange(last_done, now);
      lines[number] = writer_.line({found->start + found->period, std::ssize(states) - std::ranges::count(states, 0),
                                    first_seed + number, 0, bounds_of(states), engine_, seconds.count(), true, found},
                                   "\n");
    };
    detail::find_cycles_in_lanes(
        where_.topology, where_.rule,
        {*wanted_.density, first_seed, soups, wanted_.generations.value_or(default_cycle_limit), stop}, note);
    std::string all;
    for (std::size_t number = 0; number < soups && !stop.stop_requested(); ++number) {
      if (lines[number].empty()) lines[number] = line_for_seed(wanted_, where_, first_seed + number, stop);
      all += lines[number];
    }
    return all;
  }

 private:
  std::optional<any_region> bounds_of(std::span<const any_state> states) const {
    std::optional<any_region> box;
    if (!extent_) return box;
    const auto width = static_cast<std::size_t>(detail::length_along(*extent_, 0));
    const auto is_live = [](any_state state) { return state != 0; };
    for (std::size_t first = 0; first < states.size(); first += width) {
      const std::span<const any_state> row = states.subspan(first, width);
      const auto left = std::ranges::find_if(row, is_live);
      if (left == row.end()) continue;
      any_region cells{detail::point_at(*extent_, first + static_cast<std::size_t>(left - row.begin())), {}};
      cells.max = cells.min;
      cells.max[0] += std::ranges::find_if(std::views::reverse(row), is_live).base() - 1 - left;
      detail::include(box, cells);
    }
    return box;
  }

  const request& wanted_;
  const setting& where_;
  summary_writer writer_;
  engine engine_;
  std::optional<any_region> extent_;
};

void run_batch_of_seeds(const request& wanted, const setting& where, const std::optional<lane_lines>& lanes,
                        std::uint64_t first_seed, std::uint64_t count, const std::stop_token& ending,
                        const line_sink& print) {
  detail::batch_worker work = [&](std::uint64_t first, std::uint64_t end,
                                  const std::stop_token& stop) -> detail::batch_result {
    return std::bind_front(std::cref(print), lanes ? lanes->of(first_seed + first, end - first, stop)
                                                   : line_for_seed(wanted, where, first_seed + first, stop));
  };
  const std::uint64_t share = count / (wanted.threads != 0 ? wanted.threads : detail::usable_threads());
  const std::uint64_t batch = lanes ? std::clamp<std::uint64_t>(share + 1, 512, detail::soups_a_batch_of_lanes) : 1;
  detail::run_batches({count, batch, wanted.threads, ending}, [&work] { return work; });
}

void print_seeds(const request& wanted, const setting& where, const crew& processes, const std::stop_token& ending,
                 const line_sink& output) {
  const seed_range seeds = *wanted.seeds;
  constexpr std::uint64_t fewest_for_lanes = 64;
  const std::uint64_t count = std::min(seeds.last - seeds.first, std::numeric_limits<std::uint64_t>::max() - 1) + 1;
  std::optional<lane_lines> lanes;
  if (wanted.until_cycle && !wanted.objects && !wanted.synchrony && !wanted.noise &&
      wanted.engine == engine::automatic && count >= fewest_for_lanes &&
      detail::suits_lanes(where.topology, where.rule, {*wanted.density, seeds.first, count, default_cycle_limit}))
    lanes.emplace(wanted, where);

  const auto work = [&](std::uint64_t first, std::uint64_t end, const line_sink& print) {
    run_batch_of_seeds(wanted, where, lanes, seeds.first + first, end - first, ending, print);
    return batch_report{.was_cut_short = ending.stop_requested()};
  };
  const std::uint64_t first_batch = lanes ? detail::soups_a_batch_of_lanes : std::max(wanted.threads, 1U);
  work_in_rounds(processes, {count, processes.size() == 1 ? count : first_batch, work, output});
}

bool names_world_or_picture(const request& wanted) {
  const std::string extension = detail::extension_of(wanted.output);
  if (extension == ".h5" || extension == ".hdf5") return true;
  try {
    return image_format_of(wanted) || format_for(wanted.output) != file_format::text;
  } catch (const error&) {
    return false;
  }
}

/// Whatever ends the run, the lines that were done are kept.
void save_seeds(const request& wanted, const setting& where, const crew& processes) {
  std::optional<detail::file_writer> file;  // Only the leader has one.
  processes.by_leader([&] {
    check_output_file(wanted.output, where.topology, where.rule);
    if (names_world_or_picture(wanted))
      throw usage_error("with --seeds, -o takes lines of JSON, and not a world or a picture");
    detail::naming_errors(wanted.output, [&] { file.emplace(wanted.output); });
  });
  std::int64_t lines_done = 0;
  bool has_failed = false;
  const auto write = [&](std::string_view lines) {
    try {
      detail::naming_errors(wanted.output, [&] { file->write(lines); });
    } catch (const error&) {
      has_failed = true;
      throw;
    }
    lines_done += std::ranges::count(lines, '\n');
  };
  // A run that fails at once leaves the old file alone, and so does a write that fails.
  const auto commit = [&] {
    if (lines_done == 0 || has_failed) return;
    if (const auto warning = detail::naming_errors(wanted.output, [&] { return file->commit(); })) warn({*warning});
  };

  terminal::defer_ending_signals();
  const terminal::alarm listener(terminal::was_asked_to_end);
  try {
    print_seeds(wanted, where, processes, listener.token(), write);
  } catch (const error&) {
    commit();
    throw;
  }
  processes.by_leader([&] {
    commit();
    const bool is_whole = lines_done > 0 && std::cmp_equal(lines_done - 1, wanted.seeds->last - wanted.seeds->first);
    if (!is_whole) throw error(fmt::format("interrupted after {} seeds", lines_done));
  });
}

}  // namespace

void run_seeds(const request& wanted, const setting& where, const crew& processes) {
  if (saves_to_file(wanted)) return save_seeds(wanted, where, processes);
  const auto print = [](std::string_view lines) { require_written(std::cout << lines << std::flush); };
  print_seeds(wanted, where, processes, {}, print);
}

}  // namespace command
