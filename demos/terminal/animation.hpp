#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>

namespace terminal {

struct screen_size {
  std::size_t columns;
  std::size_t rows;
};

/// The terminal's, if standard output is one; otherwise a generous page.
screen_size screen();

/// `text` with control characters replaced, so that a file cannot drive the terminal.
std::string harmless(std::string_view text);

/// On a terminal, each frame replaces the last after a pause. Into a pipe, they follow one another at once.
class animation {
 public:
  explicit animation(std::chrono::milliseconds pause = std::chrono::milliseconds(60)) : pause_(pause) {}

  /// Throws if the output is closed or full.
  void show(std::string_view caption, std::string_view picture);

 private:
  std::chrono::milliseconds pause_;
  std::size_t rows_drawn_ = 0;
  bool has_begun_ = false;
};

}  // namespace terminal
