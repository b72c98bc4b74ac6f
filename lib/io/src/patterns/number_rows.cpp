#include "patterns/number_rows.hpp"

#include <utility>

namespace topolife::detail {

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
    row_ = lines_.line().substr(0, lines_.line().find('#'));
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
