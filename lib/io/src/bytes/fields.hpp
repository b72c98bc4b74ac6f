#pragma once

#include "base/text/text.hpp"

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

// The ways to take a line or a number that several formats share.
namespace topolife::detail {

/// Moves to the next line that is neither blank nor starts with one of `comment_marks`, and gives it trimmed; empty at
/// the end.
inline std::string_view next_data_line(line_reader& lines, std::string_view comment_marks) {
  while (lines.next()) {
    const std::string_view line = trimmed(lines.line());
    if (!line.empty() && comment_marks.find(line.front()) == std::string_view::npos) return line;
  }
  return {};
}

/// The same where a "#" anywhere in a line starts a comment, which is left off.
inline std::string_view next_uncommented(line_reader& lines) {
  const std::string_view line = next_data_line(lines, "#");
  return trimmed(line.substr(0, line.find('#')));
}

}  // namespace topolife::detail
