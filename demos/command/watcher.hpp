#pragma once

#include <topolife/evolve.hpp>

#include <chrono>
#include <cstdint>
#include <stop_token>

namespace command {

/// While it lives, Ctrl-C stops the run at a whole generation, and a terminal is shown the run's progress.
class watcher {
 public:
  /// `last` is the generation at which the run will end, if that is known.
  watcher(std::int64_t first, std::optional<std::int64_t> last);
  watcher(const watcher&) = delete;
  watcher& operator=(const watcher&) = delete;
  ~watcher();

  /// Sets the callback and the token.
  void attach(topolife::evolve_options& options);

  /// Removes the line of progress, before something else is printed.
  void clear();

 private:
  using clock = std::chrono::steady_clock;

  void hear(std::int64_t generation);

  std::int64_t first_;
  std::optional<std::int64_t> last_;
  clock::time_point began_ = clock::now();
  clock::time_point next_report_ = began_ + std::chrono::seconds(1);
  bool is_terminal_;
  bool is_showing_ = false;
  std::stop_source stop_;
};

}  // namespace command
