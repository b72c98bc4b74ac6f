#include "graphs/table_rows.hpp"

#include <algorithm>

namespace topolife::detail {

std::ptrdiff_t filled(std::span<const std::string_view> fields) {
  return std::ssize(fields) - std::ranges::count(fields, "");
}

bool looks_like_number(std::string_view field) {
  return std::ranges::any_of(field, is_digit) && consists_of(field, "0123456789+-.,eE") && field.front() != 'e' &&
         field.front() != 'E';
}

/// Blanks come last, since names may hold them.
table_rows::table_rows(std::string_view text, bool keeps_marked_rows)
    : rest_(text), keeps_marked_rows_(keeps_marked_rows) {
  for (const char separator : {'\t', ';', ',', blanks}) {
    separator_ = separator;
    if (separator != blanks && splits_most_rows()) break;
  }
  drops_end_marks_ = marks_most_ends();
}

bool table_rows::marks_most_ends() const {
  constexpr int enough = 1000;
  table_rows trial = *this;
  int rows = 0;
  int marked_rows = 0;
  try {
    for (; rows < enough && trial.next(); ++rows) marked_rows += trial.keeps_end_mark_ ? 1 : 0;
  } catch (const error&) {
    return 2 * marked_rows > rows;  // The row will be refused when it is read.
  }
  return marked_rows > 0 && 2 * marked_rows >= rows;
}

std::string_view table_rows::without_end_mark(std::string_view field) {
  if (!field.ends_with(',') && !field.ends_with(';')) return field;
  const std::size_t next = rest_.find_first_not_of(" \t");
  if (next != std::string_view::npos && rest_[next] != '\n' && (separator_ != blanks || rest_[next] != '#'))
    return field;
  const std::string_view bare = field.substr(0, field.find_last_not_of(",; \t") + 1);
  keeps_end_mark_ = !drops_end_marks_ && !looks_like_number(bare);
  return keeps_end_mark_ ? field : bare;
}

bool table_rows::splits_most_rows() const {
  constexpr int enough = 1000;
  table_rows trial = *this;
  int rows = 0;
  int split_rows = 0;
  try {
    for (; rows < enough && trial.next(); ++rows) {
      const std::string_view first = trial.fields_.front();
      const std::vector<std::string_view> words = words_of(first);
      const bool is_several =
          words.size() > 1 && (std::ranges::all_of(words, looks_like_number) || words.front().ends_with(':'));
      if (filled(trial.fields_) >= 2 && !is_several && first.find(" {") == std::string_view::npos &&
          first.find(" # ") == std::string_view::npos)
        ++split_rows;
    }
  } catch (const error&) {
    return split_rows > 0 && 2 * split_rows >= rows;  // The row will be refused when it is read.
  }
  return 2 * split_rows >= rows;
}

bool table_rows::skip_comment(std::string_view line) {
  line = trimmed(line);
  if (consists_of(line, " \t,;") || line.starts_with("//") || line.starts_with("sep=")) return true;
  if (!line.starts_with('#') && !line.starts_with('%')) return false;
  const auto is_separator = [this](char c) { return ends_field(c); };
  const bool could_be_row = line.size() > 1 && !consists_of(line.substr(1, 1), "#%!/ \t") &&
                            std::ranges::any_of(line, is_separator) &&
                            (separator_ != blanks || words_of(line).size() == 2);
  if (could_be_row && doubtful_comment_ == 0 && !keeps_marked_rows_) doubtful_comment_ = next_line_;
  return !could_be_row || !keeps_marked_rows_;
}

void table_rows::skip_blanks() {
  while (rest_.starts_with(' ') || (rest_.starts_with('\t') && separator_ != '\t')) rest_.remove_prefix(1);
}

std::string_view table_rows::take_quoted() {
  std::string field;
  do {
    const std::size_t end = rest_.find('"', 1);
    const std::string_view piece = rest_.substr(1, end - 1);
    const auto breaks = static_cast<std::size_t>(std::ranges::count(piece, '\n'));
    if (end == std::string_view::npos || (breaks != 0 && separator_ == blanks))
      refuse("a quotation mark is not closed in ", quoted());
    next_line_ += breaks;
    field += piece;
    rest_.remove_prefix(end + 1);
    if (rest_.starts_with('"')) field += '"';
  } while (rest_.starts_with('"'));
  const std::string_view after = take_plain();
  if (!after.empty() && next_line_ != line_) refuse("a quotation mark is not closed in ", quoted());
  field += after;
  return trimmed(*unescaped_.emplace_back(std::make_shared<const std::string>(std::move(field))));
}

std::string_view table_rows::take_plain() {
  constexpr std::size_t longest_tuple = 1000;
  std::size_t end = 0;
  const bool has_tuples = rest_.starts_with('(');
  for (; end < rest_.size() && !ends_field(rest_[end]); ++end) {
    if (!has_tuples || rest_[end] != '(') continue;
    int depth = 0;
    const auto closes = [&depth](char c) { return c == '\n' || (depth += int{c == '('} - int{c == ')'}) == 0; };
    const auto* const last = std::ranges::find_if(rest_.substr(end, longest_tuple), closes);
    if (depth == 0) end = static_cast<std::size_t>(last - rest_.begin());
  }
  std::string_view field = rest_.substr(0, end);
  rest_.remove_prefix(end);
  // A hash is part of a name, but after a number it starts a comment.
  if (const std::size_t hash = field.find('#'); hash != std::string_view::npos && hash > 0 && field[hash - 1] == ' ' &&
                                                looks_like_number(trimmed(field.substr(0, hash)))) {
    field = field.substr(0, hash);
    rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
  }
  while (field.ends_with(' ') || field.ends_with('\t')) field.remove_suffix(1);
  return without_end_mark(field);
}

std::span<const std::string_view> table_rows::values() const {
  std::span<const std::string_view> kept = std::span(fields_).first(std::min(fields_.size(), before_attributes_));
  while (!kept.empty() && kept.back().empty()) kept = kept.first(kept.size() - 1);
  return kept;
}

std::string_view table_rows::weight_attribute() const {
  constexpr std::string_view key = "'weight':";
  const std::size_t found = text_of_row_.find(key, text_of_row_.find('{'));
  if (found == std::string_view::npos) return {};
  const std::string_view rest = text_of_row_.substr(found + key.size());
  return trimmed(rest.substr(0, rest.find_first_of(",}")));
}

bool table_rows::next() {
  fields_.clear();
  unescaped_.clear();
  before_attributes_ = no_attributes;
  keeps_end_mark_ = false;
  for (; !rest_.empty(); ++next_line_) {
    text_of_row_ = rest_.substr(0, rest_.find('\n'));
    // No comment starts with a digit, and most rows do.
    const bool starts_with_digit = !text_of_row_.empty() && is_digit(text_of_row_.front());
    if (starts_with_digit || !skip_comment(text_of_row_)) break;
    rest_.remove_prefix(std::min(text_of_row_.size() + 1, rest_.size()));
  }
  if (rest_.empty()) return false;
  line_ = next_line_;
  while (true) {
    skip_blanks();
    const bool starts_attributes =
        rest_.starts_with('{') && (separator_ == blanks || rest_.starts_with("{}") || rest_.starts_with("{'"));
    if (starts_attributes && !fields_.empty() && !has_attributes()) before_attributes_ = fields_.size();
    const bool is_over = rest_.empty() || rest_.starts_with('\n') || rest_.starts_with('{') ||
                         (rest_.starts_with('#') && (!keeps_marked_rows_ || fields_.size() >= 2));
    if (separator_ == blanks && is_over && !fields_.empty()) break;
    fields_.push_back(rest_.starts_with('"') ? take_quoted() : take_plain());
    if (rest_.empty() || rest_.starts_with('\n')) break;
    rest_.remove_prefix(1);
  }
  const std::size_t end = rest_.find('\n');
  rest_.remove_prefix(end == std::string_view::npos ? rest_.size() : end + 1);
  ++next_line_;
  return true;
}

}  // namespace topolife::detail
