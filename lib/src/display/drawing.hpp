#pragma once

#include <topolife/state.hpp>

#include <optional>
#include <string_view>

// The characters in which cells are drawn, and read back.
namespace topolife::detail {

inline constexpr std::string_view live_marks = "*OoX#";
inline constexpr std::string_view dead_marks = " ._";

/// Whether a mark is a live cell; nothing if it is neither kind.
constexpr std::optional<bool> is_live_mark(char mark) {
  if (live_marks.find(mark) != std::string_view::npos) return true;
  if (dead_marks.find(mark) != std::string_view::npos) return false;
  return std::nullopt;
}

}  // namespace topolife::detail
