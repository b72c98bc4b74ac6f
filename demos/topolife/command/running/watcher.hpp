#pragma once

#include <topolife/evolve.hpp>

#include "command/running/crew.hpp"
#include "command/running/progress_line.hpp"

#include <chrono>
#include <cstdint>
#include <optional>

namespace command {

/// Listens to a run. It stops the run at a signal, pauses it for each checkpoint, and shows a terminal its progress.
class watcher {
 public:
  /// `last` is the generation at which the run will end, if that is known. `checkpoint` is in seconds.
  watcher(const crew& processes, std::int64_t first, std::optional<std::int64_t> last,
          std::optional<double> checkpoint);

  /// `options` with a callback and a token, for one call that starts at generation `from`.
  topolife::evolve_options watching(topolife::evolve_options options, std::int64_t from, bool pauses_for_checkpoints);

  /// For these two, the whole crew gets one answer.
  bool was_asked_to_end() const;
  bool is_checkpoint_due() const { return checkpoint_ && crew_.any(is_time_to_save()); }

  void note_checkpoint() { last_saved_ = clock::now(); }

  /// Removes the line of progress, before something else is printed.
  void clear() { progress_.clear(); }

 private:
  using clock = std::chrono::steady_clock;

  bool is_time_to_save() const { return checkpoint_ && clock::now() - last_saved_ >= *checkpoint_; }

  const crew& crew_;
  progress_line progress_;
  std::optional<std::chrono::duration<double>> checkpoint_;
  clock::time_point last_saved_ = clock::now();
};

}  // namespace command
