#include "command/watcher.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <iostream>

namespace command {
namespace {

volatile std::sig_atomic_t was_interrupted = 0;

/// A second Ctrl-C ends the program at once.
void note_interruption(int /*signal*/) {
  was_interrupted = 1;
  std::signal(SIGINT, SIG_DFL);
}

}  // namespace

watcher::watcher(std::int64_t first, std::optional<std::int64_t> last)
    : first_(first), last_(last), is_terminal_(isatty(STDERR_FILENO) != 0) {
  std::signal(SIGINT, note_interruption);
}

watcher::~watcher() {
  clear();
  std::signal(SIGINT, SIG_DFL);
}

void watcher::attach(topolife::evolve_options& options) {
  options.progress = [this](std::int64_t generation) { hear(generation); };
  options.stop = stop_.get_token();
}

void watcher::clear() {
  if (is_showing_) std::cerr << "\r\x1b[K";
  is_showing_ = false;
}

void watcher::hear(std::int64_t generation) {
  if (was_interrupted != 0) stop_.request_stop();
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
