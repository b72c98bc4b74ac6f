#pragma once

#include "base/text/text.hpp"
#include "patterns/pattern.hpp"

// The characters that a drawing is made of, and which of them are live cells.
namespace topolife::detail {

/// Removes one character of UTF-8, or else one byte, from the front of a row that is not empty.
std::string_view take_mark(std::string_view& row);

/// The different marks in some rows, apart from the space. It stops growing at more than any drawing has.
class mark_set {
 public:
  void add(std::string_view row);

  std::size_t size() const { return marks_.size(); }
  bool contains(std::string_view mark) const;
  /// Whether custom gives each a meaning.
  bool is_all_known() const;
  /// Whether it has a mark that is live by custom, and one that is dead.
  bool has_both_kinds() const;
  /// Whether `live` is there, and the rest can only be for dead cells.
  bool is_drawn_in(std::string_view live) const;

 private:
  friend class mark_key;
  std::vector<std::string> marks_;
};

/// What each mark means.
class mark_key {
 public:
  /// Only what custom says.
  mark_key() = default;

  /// In a drawing of two marks, one that custom does not know is the opposite of the other, and gets a warning.
  /// Throws if neither tells which is which.
  mark_key(const mark_set& used, std::vector<std::string>& warnings);

  /// Visits the live cells of a row that starts at `place` and has `pitch` characters for each cell.
  void read_row(const line_reader& lines, std::string_view row, const any_point& place, std::size_t pitch,
                const run_visitor& visit) const;

 private:
  std::string inferred_;
  bool is_inferred_live_ = false;
};

}  // namespace topolife::detail
