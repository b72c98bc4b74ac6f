#pragma once

#include "base/text/text.hpp"

#include <string>
#include <string_view>

namespace topolife::detail {

/// Walks through the rows of a table of numbers, past comments, blank lines and a spreadsheet's "sep=".
class number_rows {
 public:
  /// A row is a line. With `ends_at_brackets`, one that is in square brackets ends where they do, so that it may go on
  /// for several lines, or a line have several rows.
  number_rows(std::string_view text, bool ends_at_brackets) : lines_(text), ends_at_brackets_(ends_at_brackets) {}

  /// Moves to the next row; false at the end.
  bool next();
  /// It lasts until the next row.
  std::string_view row() const { return row_; }
  const line_reader& lines() const { return lines_; }
  /// Whether the text ended within a row.
  bool is_cut_short() const { return !bracketed_.empty(); }

 private:
  bool take_bracketed();

  line_reader lines_;
  bool ends_at_brackets_;
  std::string_view row_;
  std::string_view rest_of_line_;
  std::string bracketed_;  // From the last bracket that opened, until it closes.
  std::string closed_;
};

}  // namespace topolife::detail
