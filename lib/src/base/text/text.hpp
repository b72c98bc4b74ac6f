#pragma once

#include <topolife/detail/cell_words.hpp>

#include "base/text/message.hpp"

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The small tools that every reader of text uses.
namespace topolife::detail {

/// The text in some bytes, with "\n" line ends. After UTF-16's mark it becomes UTF-8. Any other bytes are kept as they
/// are, since the syntax of every format is ASCII.
std::string decode_text(std::string bytes);

/// Runs `work`, and puts `source` and a colon before the message of any error from it.
template <std::invocable Work>
auto naming_errors(std::string_view source, const Work& work) {
  try {
    return work();
  } catch (const limit_error& problem) {
    fail<limit_error>(printable(source), ": ", problem.what());
  } catch (const file_error& problem) {
    throw file_error(concat(printable(source), ": ", problem.what()), problem.code());
  } catch (const error& problem) {
    fail(printable(source), ": ", problem.what());
  }
}

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
bool starts_with_any_case(std::string_view text, std::string_view lower_prefix);
bool consists_of(std::string_view text, std::string_view characters);

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// As `parse_integer`, but it throws an error that says what is wrong.
template <std::integral Integer>
Integer read_whole(std::string_view text) {
  const std::optional<Integer> number = parse_integer<Integer>(text);
  if (number) return *number;
  if (!text.empty() && consists_of(text, "0123456789")) fail<limit_error>(quote(text), " is too large");
  fail(text.empty() ? "a number is missing" : quote(text) + " stands where a whole number should");
}

/// A finite number, perhaps with a sign, a point or an exponent; nothing if `word` is anything else.
std::optional<double> parse_real(std::string_view word);

/// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// The pieces that are not empty.
std::vector<std::string_view> words_of(std::string_view text, std::string_view separators = " \t");

/// Removes `prefix` from the front of `text`, if it is there.
bool consume(std::string_view& text, std::string_view prefix);

/// Walks through a text a line at a time, counting for the sake of errors.
class line_reader {
 public:
  explicit line_reader(std::string_view text) : rest_(text) {}

  /// Moves to the next line; false at the end.
  bool next();

  std::string_view line() const { return line_; }
  std::size_t number() const { return number_; }

  template <std::derived_from<error> Error = error, message_part... Parts>
  [[noreturn]] void refuse(const Parts&... parts) const {
    fail<Error>("line ", number_, ": ", parts...);
  }

 private:
  std::string_view rest_;
  std::string_view line_;
  std::size_t number_ = 0;
};

}  // namespace topolife::detail
