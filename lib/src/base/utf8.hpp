#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace topolife::detail {

struct code_point {
  char32_t value;
  std::size_t bytes;
};

/// Nothing if `text` is empty or does not start with well-formed UTF-8.
std::optional<code_point> first_code_point(std::string_view text);

void append_utf8(char32_t value, std::string& out);

constexpr bool is_control(char32_t value) { return value < 0x20 || (value >= 0x7f && value < 0xa0); }

/// How many columns `text` takes on a terminal; nothing if it has a control character or is not UTF-8.
std::optional<std::size_t> columns_of(std::string_view text);

}  // namespace topolife::detail
