#pragma once

#include <topolife/state.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace player {

struct spot {
  int x = 0;
  int y = 0;
};

/// What one character of the screen shows.
struct character {
  std::string text = " ";
  /// The state whose colour it takes; 0 is faint.
  topolife::any_state state = 0;
  /// Which of its dots are set, a row of two at a time from the top.
  std::uint8_t dots = 0;
};

class canvas {
 public:
  canvas(spot size, bool has_unicode);

  spot size() const { return size_; }
  bool has_unicode() const { return has_unicode_; }
  const character& at(spot place) const { return characters_[index_of(place)]; }

  /// Each of these ignores a place that is off the canvas.
  void write(spot place, std::string text, topolife::any_state state);

  /// There are two halves to a character, one above the other.
  void set_half(spot half, topolife::any_state state);

  /// There are two braille dots across a character, and four down.
  void set_dot(spot dot, topolife::any_state state);

 private:
  std::size_t index_of(spot place) const;
  character* find(spot place);

  spot size_;
  bool has_unicode_;
  std::vector<character> characters_;
};

}  // namespace player
