#include "command/running/watcher.hpp"

#include "terminal/signals.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <iostream>

namespace command {
watcher::watcher(const crew& processes, std::int64_t first, std::optional<std::int64_t> last,
                 std::optional<double> checkpoint)
    : crew_(processes), first_(first), last_(last), is_terminal_(isatty(STDERR_FILENO) != 0) {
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
    show_progress(generation);
  };
  return options;
}

bool watcher::was_asked_to_end() const { return crew_.any(terminal::was_asked_to_end()); }

void watcher::clear() {
  if (is_showing_) std::cerr << "\r\x1b[K";
  is_showing_ = false;
}

void watcher::show_progress(std::int64_t generation) {
  if (!is_terminal_ || clock::now() < next_report_) return;
  next_report_ = clock::now() + std::chrono::milliseconds(250);
  const double rate =
      static_cast<double>(generation - first_) / std::chrono::duration<double>(clock::now() - began_).count();
  const bool knows_end = last_ && rate > 0;
  std::cerr << fmt::format(
      "\r\x1b[Kgeneration {}, {:.3g} a second{}", generation, rate,
      knows_end ? fmt::format(", {:.3g} s left", static_cast<double>(*last_ - generation) / rate) : "");
  is_showing_ = true;
}

}  // namespace command
