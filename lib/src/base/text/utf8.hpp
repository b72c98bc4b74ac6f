#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace topolife::detail {

/// The text in another encoding, by the C library's names for them; nothing if it is not well formed.
std::optional<std::string> converted(std::string_view text, const char* from, const char* to = "UTF-8");

/// How many bytes the character at the start of `text` takes; 0 if it is a control character, or is not UTF-8.
std::size_t printable_bytes(std::string_view text);

/// How many columns `text` takes on a terminal; nothing unless it is all printable.
std::optional<std::size_t> columns_of(std::string_view text);

}  // namespace topolife::detail
