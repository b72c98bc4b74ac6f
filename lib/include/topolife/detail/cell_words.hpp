#pragma once

#include <topolife/detail/cell_hash.hpp>

#include <charconv>
#include <functional>
#include <iosfwd>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// A cell as text is a flat list of words: one for a number or a name, one an axis for a point.
namespace topolife::detail {

using cell_words = std::vector<std::string>;

std::string streamed(const std::function<void(std::ostream&)>& print);

template <hashable T>
void append_words(const T& value, cell_words& out) {
  if constexpr (std::same_as<T, std::string>) {
    out.push_back(value);
  } else if constexpr (std::integral<T>) {
    out.push_back(std::to_string(value));
  } else if constexpr (std::is_enum_v<T>) {
    append_words(static_cast<std::underlying_type_t<T>>(value), out);
  } else if constexpr (sequence<T>) {
    for (const auto& part : value) append_words<std::ranges::range_value_t<T>>(part, out);
  } else if constexpr (tuple_like<T> && !std_hashable<T>) {
    std::apply([&out](const auto&... parts) { (append_words(parts, out), ...); }, value);
  } else if constexpr (requires(std::ostream& stream) { operator<<(stream, value); }) {
    out.push_back(streamed([&value](std::ostream& stream) { operator<<(stream, value); }));
  } else {
    out.emplace_back("?");
  }
}

/// The whole of `text` as an integer.
template <std::integral Integer>
std::optional<Integer> parse_integer(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Integer value{};
  const char* const first = std::to_address(text.begin());
  const char* const end = first + text.size();
  const auto [stop, problem] = std::from_chars(first, end, value);
  return problem == std::errc{} && stop == end ? std::optional(value) : std::nullopt;
}

/// The cell that one word names, for the types that have such names.
template <hashable T>
std::optional<T> parse_word(std::string_view text) {
  if constexpr (std::same_as<T, std::string>) {
    return std::string(text);
  } else if constexpr (std::integral<T> && sizeof(T) > 1) {
    return parse_integer<T>(text);
  } else {
    return std::nullopt;
  }
}

}  // namespace topolife::detail
