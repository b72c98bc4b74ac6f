#pragma once

#include <optional>
#include <string_view>

namespace topolife::detail {

/// A line such as "4 5" or "4x5" above a grid, or a line for each side. Programs differ on which side comes first, so
/// either may.
struct stated_size {
  std::size_t one;
  std::size_t other;
  /// A single number gives both sides.
  bool is_single;

  /// Nothing if the line is no size.
  static std::optional<stated_size> in(std::string_view line);

  /// With its other side from the next line. Nothing unless each line has one number.
  std::optional<stated_size> continued_by(std::string_view line) const;

  bool is(std::size_t width, std::size_t height) const {
    return (one == width && other == height) || (one == height && other == width);
  }

  /// The same where rows may leave out their last dead cells.
  bool holds(std::size_t width, std::size_t height) const {
    return (one >= width && other == height) || (one == height && other >= width);
  }

  [[noreturn]] void refuse(std::size_t width, std::size_t height) const;
};

}  // namespace topolife::detail
