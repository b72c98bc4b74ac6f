#pragma once

#include "base/text/text.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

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
  bool has_brackets() const { return !brackets_.empty(); }
  /// How many brackets are open. At the end, any mean that the text was cut short.
  std::int64_t depth() const { return depth_; }
  /// The same, less those of a call around the list, such as "array(".
  std::int64_t depth_in_list() const { return depth_ - calls_; }

  // These two are for the end, once the text has proved to be a table of numbers.
  /// Throws if there were numbers within a list but in none of its rows.
  void refuse_stray_numbers() const;
  /// Of other text outside the rows, and of a second list.
  std::vector<std::string> warnings() const;

 private:
  struct stray_text {
    std::string text;
    std::size_t line = 0;
  };

  bool take_bracketed();
  /// What is pending has turned out to be in no row. `next` is the character after it.
  void set_aside(char next);

  line_reader lines_;
  std::string_view brackets_;
  std::int64_t depth_ = 0;
  std::int64_t calls_ = 0;
  std::string_view row_;
  std::string_view rest_of_line_;
  stray_text pending_;  // Since the last bracket.
  bool may_be_in_row_ = false;
  bool has_rows_ = false;
  bool has_list_ended_ = false;
  bool has_many_lists_ = false;
  std::string closed_;
  stray_text first_numbers_;
  stray_text first_words_;
  long long stray_words_ = 0;
};

}  // namespace topolife::detail
