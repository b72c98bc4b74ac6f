#include "patterns/number_rows.hpp"

#include <algorithm>
#include <utility>

namespace topolife::detail {
namespace {

/// Where a formula fails, a spreadsheet writes a field such as "#DIV/0!" or "#N/A", in its own language. This gives
/// that field, or is empty if the hash starts a comment.
std::string_view failed_formula_at(std::string_view line, std::size_t hash) {
  const std::string_view before = line.substr(0, hash);
  const std::string_view field = line.substr(hash, line.find_first_of(" \t,;\"", hash) - hash);
  const std::string_view after = line.substr(hash + field.size());
  const auto is_small_letter = [](char c) { return c >= 'a' && c <= 'z'; };
  const bool starts_field = before.empty() || consists_of(before.substr(hash - 1), " \t,;\"");
  if (!starts_field || field.size() < 3 || consists_of(field.substr(1, 1), "0123456789+-.([") ||
      std::ranges::any_of(field, is_small_letter))
    return {};
  const bool is_spelt_so = field.ends_with('!') || field.ends_with('?') || field == "#N/A";
  const bool is_among_fields =
      before.ends_with(',') || before.ends_with(';') ||
      ((after.starts_with(',') || after.starts_with(';')) && std::ranges::any_of(after, is_digit));
  const bool goes_on_in_words = after.starts_with(' ') && after.size() > 2 && is_small_letter(after[2]);
  return (is_spelt_so || is_among_fields) && !goes_on_in_words ? field : std::string_view();
}

std::string_view without_comment(const line_reader& lines) {
  const std::size_t hash = lines.line().find('#');
  if (hash == std::string_view::npos) return lines.line();
  if (const std::string_view field = failed_formula_at(lines.line(), hash); !field.empty())
    lines.refuse(quote(field), " is a spreadsheet's error, and stands where a number should");
  return lines.line().substr(0, hash);
}

/// Whether it only gives a name or a type to the list that follows, as in "glider = np.array(" or a key of JSON.
bool introduces_list(std::string_view text, bool is_called) {
  const auto is_name = [](std::string_view word) {
    return !is_digit(word.front()) && consists_of(lower_case(word), "abcdefghijklmnopqrstuvwxyz0123456789_.");
  };
  const std::size_t sign = text.find_first_of("=:");
  const std::vector<std::string_view> words = words_of(text, " \t=:\"'");
  const bool ends_well = is_called ? sign != std::string_view::npos || words.size() == 1 : sign == text.size() - 1;
  return ends_well && words.size() <= 3 && std::ranges::all_of(words, is_name);
}

}  // namespace

void number_rows::set_aside(char next) {
  constexpr std::string_view punctuation = " \t,;\"{}[]()";
  const stray_text stray = std::exchange(pending_, {});
  std::string_view text = stray.text;
  if (consists_of(text, punctuation)) return;
  const bool is_called = next == '(' && !text.ends_with(' ');
  text.remove_prefix(text.find_first_not_of(punctuation));
  text = text.substr(0, text.find_last_not_of(punctuation) + 1);
  if (has_rows_ ? text.starts_with("dtype=") : introduces_list(text, is_called)) {
    if (is_called) ++calls_;
    return;
  }
  if (depth_ > 0 && consists_of(text, "0123456789+-., \t")) {
    if (first_numbers_.text.empty()) first_numbers_ = {std::string(text), stray.line};
  } else if (stray_words_++ == 0) {
    first_words_ = {std::string(text), stray.line};
  }
}

void number_rows::refuse_stray_numbers() const {
  if (!first_numbers_.text.empty())
    fail("line ", first_numbers_.line, ": ", quote(first_numbers_.text), " is in the list, but in none of its rows");
}

std::vector<std::string> number_rows::warnings() const {
  std::vector<std::string> warnings;
  if (has_many_lists_) warnings.emplace_back("there are several lists of rows, and they were read as one");
  if (stray_words_ == 0) return warnings;
  warnings.push_back(concat("on line ", first_words_.line, ", ", quote(first_words_.text),
                            " was left out: it is outside the brackets of the rows",
                            stray_words_ > 1 ? ", as is more after it" : ""));
  return warnings;
}

bool number_rows::take_bracketed() {
  while (!rest_of_line_.empty()) {
    const char c = rest_of_line_.front();
    rest_of_line_.remove_prefix(1);
    const bool opens = c == '[' || c == '(';
    const bool closes = c == ']' || c == ')';
    if (may_be_in_row_ && c == brackets_.back()) {
      --depth_;
      may_be_in_row_ = false;
      has_rows_ = true;
      has_many_lists_ = has_list_ended_;
      closed_ = std::exchange(pending_, {}).text;
      row_ = closed_;
      return true;
    }
    if (c == brackets_.front() || (!may_be_in_row_ && (opens || closes))) {
      set_aside(c);
      has_list_ended_ |= has_rows_ && c == ']';
      may_be_in_row_ = c == brackets_.front();
    } else if (!pending_.text.empty()) {
      pending_.text += c;
    } else if (c != ' ' && c != '\t') {
      pending_ = {std::string(1, c), lines_.number()};
    }
    if (opens) ++depth_;
    if (closes) --depth_;
  }
  if (pending_.text.empty()) return false;
  pending_.text += ' ';
  if (!may_be_in_row_) set_aside('\n');
  return false;
}

bool number_rows::next() {
  while (!take_bracketed()) {
    if (!lines_.next()) return false;
    row_ = without_comment(lines_);
    if (trimmed(row_).empty() || starts_with_any_case(row_, "sep=")) continue;
    if (brackets_.empty()) return true;
    const bool opens =
        row_.find('[') != std::string_view::npos || row_.find(brackets_.front()) != std::string_view::npos;
    if (depth_ <= 0 && !opens) return true;
    rest_of_line_ = row_;
  }
  return true;
}

}  // namespace topolife::detail
