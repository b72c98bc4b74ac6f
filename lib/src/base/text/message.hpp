#pragma once

#include <topolife/error.hpp>

#include <concepts>
#include <functional>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>

namespace topolife::detail {

/// `text` with control characters and broken UTF-8 spelt as escapes, so that it cannot drive a terminal.
std::string printable(std::string_view text);

/// Someone's text as an error shows it: printable, in quotation marks, and cut short when it is long.
std::string quote(std::string_view text);

/// A number and its noun, in the plural where that is due: "1 cell", "3 cells".
std::string counted(long long number, std::string_view noun);

/// A short text that is read back as the same number.
std::string spell_real(double number);

template <class T>
concept message_part = std::convertible_to<const T&, std::string_view> || std::is_arithmetic_v<T> ||
                       requires(const T& part) { to_string(part); };

template <message_part... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  const auto append = [&text]<message_part Part>(const Part& part) {
    if constexpr (std::convertible_to<const Part&, std::string_view> || std::same_as<Part, char>) {
      text += part;
    } else if constexpr (std::integral<Part>) {
      text += std::to_string(part);
    } else if constexpr (std::floating_point<Part>) {
      text += spell_real(part);
    } else {
      text += to_string(part);
    }
  };
  (append(parts), ...);
  return text;
}

/// What `project` gives for each of some items, with `between` between them.
template <std::ranges::input_range Items, class Projection = std::identity>
  requires std::invocable<Projection&, std::ranges::range_reference_t<const Items>>
std::string joined(const Items& items, std::string_view between, Projection project = {}) {
  std::string text;
  for (std::string_view before; const auto& item : items)
    text += concat(std::exchange(before, between), std::invoke(project, item));
  return text;
}

template <std::derived_from<error> Error = error, message_part... Parts>
[[noreturn]] void fail(const Parts&... parts) {
  throw Error(concat(parts...));
}

/// Throws a `file_error`, whose message ends in what the system calls this value of `errno`.
[[noreturn]] inline void fail_on_file(std::string_view problem, int number) {
  const std::error_code cause(number, std::generic_category());
  throw file_error(concat(problem, ": ", cause.message()), cause);
}

}  // namespace topolife::detail
