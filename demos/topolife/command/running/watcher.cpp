#include "command/running/watcher.hpp"

#include "terminal/signals.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace command {
namespace {

std::string progress_of_run(std::optional<std::int64_t> last, std::int64_t generation, double rate) {
  const bool knows_end = last && rate > 0;
  return fmt::format("generation {}, {:.3g} a second{}", generation, rate,
                     knows_end ? fmt::format(", {:.3g} s left", static_cast<double>(*last - generation) / rate) : "");
}

}  // namespace

watcher::watcher(const crew& processes, std::int64_t first, std::optional<std::int64_t> last,
                 std::optional<double> checkpoint)
    : crew_(processes), progress_(first, std::chrono::seconds(1), std::bind_front(progress_of_run, last)) {
  // Each pause ends a call of `evolve`, and starting the next has a cost.
  constexpr double shortest_interval = 0.05;
  if (checkpoint) checkpoint_.emplace(std::max(*checkpoint, shortest_interval));
}

topolife::evolve_options watcher::watching(topolife::evolve_options options, std::int64_t from,
                                           bool pauses_for_checkpoints) {
  std::stop_source stop;
  options.stop = stop.get_token();
  options.progress = [this, stop, pauses_for_checkpoints, last_heard = from](std::int64_t generation) mutable {
    // Pausing gives up the leap that is under way, so a checkpoint waits until one has just ended.
    const bool has_moved = std::exchange(last_heard, generation) != generation;
    if (terminal::was_asked_to_end() || (pauses_for_checkpoints && has_moved && is_time_to_save())) stop.request_stop();
    progress_.show(generation);
  };
  return options;
}

bool watcher::was_asked_to_end() const { return crew_.any(terminal::was_asked_to_end()); }

}  // namespace command
