#include "terminal/animation.hpp"

#include "base/text/text.hpp"
#include "terminal/signals.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <stdexcept>
#include <thread>

namespace terminal {

namespace {

/// In short naps, so that a signal cuts it short.
void pause_for(std::chrono::milliseconds pause) {
  constexpr std::chrono::milliseconds nap(50);
  for (; pause.count() > 0 && !was_asked_to_end(); pause -= nap) std::this_thread::sleep_for(std::min(pause, nap));
}

}  // namespace

screen_size screen() {
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) return {size.ws_col, size.ws_row};
  return {160, 80};
}

std::string harmless(std::string_view text) {
  std::string clean;
  for (const std::string_view line : topolife::detail::split(text, "\n"))
    clean += topolife::detail::printable(line) + '\n';
  clean.pop_back();
  return clean;
}

void animation::show(std::string_view caption, std::string_view picture) {
  const bool is_live = pause_.count() > 0 && isatty(STDOUT_FILENO) != 0;
  if (is_live && has_begun_) pause_for(pause_);
  if (is_live && rows_drawn_ > 0) {
    std::cout << "\x1b[" << rows_drawn_ << "A\x1b[J";  // Up to the last frame's first row, and clear from there.
  } else if (has_begun_) {
    std::cout << '\n';
  }
  std::cout << caption << '\n' << picture << '\n' << std::flush;
  if (!std::cout) throw std::runtime_error("the output cannot be written");
  has_begun_ = true;

  // A frame that scrolls or wraps cannot be drawn over.
  const auto rows = static_cast<std::size_t>(std::ranges::count(picture, '\n')) + 2;
  const std::size_t width = std::max(caption.size(), std::min(picture.find('\n'), picture.size()));
  rows_drawn_ = rows < screen().rows && width <= screen().columns ? rows : 0;
}

}  // namespace terminal
