#include "patterns/number_rows.hpp"

#include <utility>

namespace topolife::detail {

bool number_rows::take_bracketed() {
  while (!rest_of_line_.empty()) {
    const char c = rest_of_line_.front();
    rest_of_line_.remove_prefix(1);
    if (c == '[') {
      bracketed_ = c;
    } else if (!bracketed_.empty() && c != ']') {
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
    if (!ends_at_brackets_) return true;
    if (!bracketed_.empty() || row_.find('[') != std::string_view::npos) {
      rest_of_line_ = row_;
    } else if (!trimmed(row_).starts_with(']')) {
      return true;
    }
  }
  return true;
}

}  // namespace topolife::detail
