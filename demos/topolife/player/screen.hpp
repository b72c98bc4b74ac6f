#pragma once

#include "player/canvas.hpp"

#include <chrono>
#include <cstdio>
#include <memory>
#include <span>
#include <string_view>

namespace player {

/// Whether standard output is a terminal that can be played on.
bool has_terminal();

/// What `screen::key` gives besides keys.
enum special_key : std::int8_t { no_key = -1, must_end = -2 };

/// The terminal, through ncurses. It is put back as it was when this ends, and also if the program crashes.
class screen {
 public:
  screen();
  screen(const screen&) = delete;
  screen& operator=(const screen&) = delete;
  ~screen();

  /// An empty canvas that leaves a row for the status.
  canvas blank() const;

  static void show(const canvas& page, spot cursor, std::string_view status, std::span<const std::string_view> help);

  /// Waits at most so long. The arrows come as h, j, k and l, or with shift as their capitals.
  int key(std::chrono::milliseconds patience);
  bool has_key();

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> keyboard_;
  bool has_unicode_;
  int waiting_ = no_key;
};

}  // namespace player
