#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

namespace command {

/// In pixels, with the gap that follows.
inline constexpr std::size_t letter_width = 6;

/// The pixels of a line of text, each to the right and down from its corner. It may have only dots, and the
/// letters of an object's code.
std::vector<std::array<std::size_t, 2>> dots_of(std::string_view text);

}  // namespace command
