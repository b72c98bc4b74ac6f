#pragma once

#include <topolife/point.hpp>

#include <string_view>
#include <vector>

namespace topolife::detail {

/// What bordered text shows: the length of each axis, and whether each cell is alive, in reading order.
struct drawn_box {
  any_point lengths;
  std::vector<bool> is_alive;
};

/// Errors start with "line N: ". The text's lines must end in "\n".
drawn_box read_bordered_text(std::string_view text);

}  // namespace topolife::detail
