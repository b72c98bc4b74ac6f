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

}  // namespace

bool number_rows::take_bracketed() {
  while (!rest_of_line_.empty()) {
    const char c = rest_of_line_.front();
    rest_of_line_.remove_prefix(1);
    if (c == '[' || c == '(') ++depth_;
    if (c == ']' || c == ')') --depth_;
    if (c == brackets_.front()) {
      bracketed_ = c;
    } else if (!bracketed_.empty() && c != brackets_.back()) {
      bracketed_ += c;
    } else if (!bracketed_.empty()) {
      closed_ = std::exchange(bracketed_, {});
      row_ = std::string_view(closed_).substr(1);
      return true;
    }
  }
  if (!bracketed_.empty()) bracketed_ += ' ';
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
