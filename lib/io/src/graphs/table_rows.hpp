#pragma once

#include "base/text/text.hpp"

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace topolife::detail {

/// Walks through a table of text a row at a time. With a separator, it follows RFC 4180. With blanks between fields, a
/// row also ends at a "#", or at the "{" of NetworkX's attributes. A field in round brackets is one, as a tuple is.
/// A comma or a semicolon that ends a row is no part of its last field, if that is a number or most rows end so.
class table_rows {
 public:
  static constexpr char blanks = ' ';

  /// Finds the separator from the first rows. With `keeps_marked_rows`, "#" and "%" start a comment only before a
  /// space.
  table_rows(std::string_view text, bool keeps_marked_rows);

  /// Moves to the next row that is neither empty nor a comment; false at the end.
  bool next();

  /// They last until the next row.
  std::span<const std::string_view> fields() const { return fields_; }
  /// The same, less NetworkX's attributes and any empty fields at the end.
  std::span<const std::string_view> values() const;
  bool has_attributes() const { return before_attributes_ != no_attributes; }
  std::size_t line() const { return line_; }
  bool starts_with_quotation_mark() const { return text_of_row_.starts_with('"'); }
  char separator() const { return separator_; }
  /// Whether the row ends in a comma or a semicolon that was taken as part of its last field.
  bool keeps_end_mark() const { return keeps_end_mark_; }

  /// The first comment so far that could as well have been a row such as "#tag,other"; 0 if there is none.
  std::size_t doubtful_comment() const { return doubtful_comment_; }

  template <message_part... Parts>
  [[noreturn]] void refuse(const Parts&... parts) const {
    fail("line ", line_, ": ", parts...);
  }
  /// The weight among NetworkX's attributes, as in {'weight': 2}; empty if there is none.
  std::string_view weight_attribute() const;

  std::string quoted() const { return quote(text_of_row_); }

 private:
  static constexpr std::size_t no_attributes = std::string_view::npos;

  bool splits_most_rows() const;
  bool marks_most_ends() const;
  std::string_view without_end_mark(std::string_view field);
  bool skip_comment(std::string_view line);
  void skip_blanks();
  bool ends_field(char c) const { return c == separator_ || c == '\n' || (separator_ == blanks && c == '\t'); }
  std::string_view take_quoted();
  std::string_view take_plain();

  std::string_view rest_;
  bool keeps_marked_rows_;
  char separator_ = blanks;
  bool drops_end_marks_ = false;
  bool keeps_end_mark_ = false;
  std::vector<std::string_view> fields_;
  std::vector<std::shared_ptr<const std::string>> unescaped_;
  std::string_view text_of_row_;
  std::size_t before_attributes_ = no_attributes;  // How many fields.
  std::size_t line_ = 0;
  std::size_t next_line_ = 1;
  std::size_t doubtful_comment_ = 0;
};

/// How many are not empty.
std::ptrdiff_t filled(std::span<const std::string_view> fields);

/// Decimal commas are allowed.
bool looks_like_number(std::string_view field);

}  // namespace topolife::detail
