#pragma once

#include "base/text/text.hpp"

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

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

/// Finds the lines of places in a text, which must be asked about in order.
class line_counter {
 public:
  explicit line_counter(std::string_view text) : text_(text) {}

  std::size_t line_at(std::size_t offset) {
    line_ += static_cast<std::size_t>(std::ranges::count(text_.substr(offset_, offset - offset_), '\n'));
    offset_ = std::min(offset, text_.size());
    return line_;
  }

 private:
  std::string_view text_;
  std::size_t offset_ = 0;
  std::size_t line_ = 1;
};

/// Throws unless `field` is a whole number from `least` to `most`. `what` names it for the error.
template <std::integral Integer>
Integer number_between(const line_reader& lines, std::string_view field, std::type_identity_t<Integer> least,
                       Integer most, std::string_view what) {
  const std::optional<Integer> number = parse_integer<Integer>(field);
  if (!number || *number < least || *number > most)
    lines.refuse(what, " should be from ", least, " to ", most, ", but is ", quote(field));
  return *number;
}

/// As `parse_real`, but it throws an error that names the line.
inline double read_real(const line_reader& lines, std::string_view field) {
  const std::optional<double> number = parse_real(field);
  if (!number) lines.refuse(quote(field), " is not a number");
  return *number;
}

/// As `parse_real`, for an entry of a table. That may also be true or false, and a spreadsheet may leave a zero blank.
inline std::optional<double> parse_entry(std::string_view field) {
  const std::string lower = lower_case(field);
  if (lower.empty() || lower == "false" || lower == "true") return lower == "true" ? 1 : 0;
  return parse_real(lower);
}

/// Removes so many bytes from the front of `rest`, and gives them. If it has fewer, it throws with `complaint`.
inline std::string_view take_bytes(std::string_view& rest, std::size_t count, std::string_view complaint) {
  if (count > rest.size()) fail(complaint);
  return std::exchange(rest, rest.substr(count)).substr(0, count);
}

/// The unsigned number that up to eight bytes hold.
inline std::uint64_t whole_number_in(std::string_view bytes, bool is_big_endian) {
  std::uint64_t number = 0;
  for (std::size_t k = 0; k < bytes.size(); ++k)
    number = number << 8 | static_cast<unsigned char>(bytes[is_big_endian ? k : bytes.size() - 1 - k]);
  return number;
}

}  // namespace topolife::detail
