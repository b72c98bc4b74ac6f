#pragma once

#include "base/text/text.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace topolife::detail {

/// Walks through the rows of a table of numbers, past comments, blank lines and a spreadsheet's "sep=".
class number_rows {
 public:
  /// A row is a line. But one that is within `brackets`, which are "[]" or "()", ends where they do, so that it may go
  /// on for several lines, or a line have several rows.
  explicit number_rows(std::string_view text, std::string_view brackets = "") : lines_(text), brackets_(brackets) {}

  /// Moves to the next row; false at the end. Throws at a spreadsheet's error, which only looks like a comment.
  bool next();
  /// It lasts until the next row.
  std::string_view row() const { return row_; }
  const line_reader& lines() const { return lines_; }
  /// How many brackets are open. At the end, any mean that the text was cut short.
  std::int64_t depth() const { return depth_; }

 private:
  bool take_bracketed();

  line_reader lines_;
  std::string_view brackets_;
  std::int64_t depth_ = 0;
  std::string_view row_;
  std::string_view rest_of_line_;
  std::string bracketed_;  // From the last bracket that opened, until it closes.
  std::string closed_;
};

}  // namespace topolife::detail
