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

/// The reverse of `append_words`, which takes its words from the front of the list. A type of the user's own has none.
template <hashable T>
bool take_words(std::span<const std::string>& words, T& value) {
  if constexpr (std::same_as<T, std::string> || std::integral<T> || std::is_enum_v<T>) {
    if (words.empty()) return false;
    const std::string& text = words.front();
    words = words.subspan(1);
    if constexpr (std::same_as<T, std::string>) {
      value = text;
      return true;
    } else {
      const std::optional<long long> number = parse_integer<long long>(text);
      value = static_cast<T>(number ? static_cast<unsigned long long>(*number)
                                    : parse_integer<unsigned long long>(text).value_or(0));
      cell_words again;
      append_words(value, again);
      return again.front() == (number ? std::to_string(*number) : text);
    }
  } else if constexpr (tuple_like<T> && sequence<T>) {
    for (std::size_t index = 0; index < value.size(); ++index) {
      if (!take_words(words, value[index])) return false;
    }
    return true;
  } else if constexpr (tuple_like<T> && !std_hashable<T>) {
    return std::apply([&words](auto&... parts) { return (take_words(words, parts) && ...); }, value);
  } else if constexpr (sequence<T> && requires { value.push_back({}); }) {
    for (std::ranges::range_value_t<T> part{}; !words.empty() && take_words(words, part); part = {})
      value.push_back(part);
    return true;
  } else {
    return false;
  }
}

}  // namespace topolife::detail
