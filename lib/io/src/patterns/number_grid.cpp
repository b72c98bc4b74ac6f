// A table of numbers, as NumPy, a spreadsheet or a person writes it. A narrow one may also be a list of coordinates.
#include "bytes/fields.hpp"
#include "patterns/formats.hpp"
#include "patterns/number_rows.hpp"
#include "patterns/stated_size.hpp"

#include <algorithm>
#include <unordered_set>

namespace topolife::detail {
namespace {

struct number_table {
  std::size_t width = 0;
  budgeted_vector<any_state> states{"the table of cells"};
  /// How many coordinates a row would be.
  std::size_t fields = 0;
  /// It is written as no list of coordinates is.
  bool is_surely_grid = false;

  std::size_t height() const { return states.size() / width; }

  bool is_binary() const { return std::ranges::max(states) <= 1; }

  bool repeats_a_row() const {
    std::unordered_set<std::string_view> rows;
    for (std::size_t first = 0; first < states.size(); first += width) {
      if (!rows.emplace(reinterpret_cast<const char*>(&states[first]), width).second) return true;
    }
    return false;
  }
};

class table_of_numbers_reader {
 public:
  /// Unless the table is known to be a grid, one of two columns is given up at its first number above 1.
  explicit table_of_numbers_reader(bool is_known_grid) : is_known_grid_(is_known_grid) {}

  /// If it gives nothing, `rows` is left where the table went wrong.
  std::optional<number_table> read(number_rows& rows) {
    while (rows.next()) {
      if (!add_row(rows.row())) return std::nullopt;
    }
    return table_.states.empty() || rows.depth() > 0 ? std::nullopt : std::optional(std::move(table_));
  }

 private:
  static std::vector<std::string_view> fields_of(std::string_view row) {
    const std::size_t mark = std::min(row.find_first_of(",;"),
                                      trimmed(row).find('\t') != std::string_view::npos ? row.find('\t') : row.size());
    std::vector<std::string_view> fields = mark == row.size() ? words_of(row) : split(row, row.substr(mark, 1));
    for (std::string_view& field : fields) {
      field.remove_prefix(std::min(field.find_first_not_of(" \t\"'("), field.size()));
      field = field.substr(0, field.find_last_not_of(" \t\"')") + 1);
    }
    return fields;
  }

  /// Pandas writes 0, 1, 2, ... above the columns, and before them an empty field if the rows are numbered too.
  bool take_header(std::span<const std::string_view> fields) {
    const bool has_index = fields.front().empty();
    for (std::size_t number = 0; const std::string_view field : fields.subspan(has_index ? 1 : 0)) {
      if (field != std::to_string(number++)) return false;
    }
    if (fields.size() < 4) return false;
    skipped_ = has_index ? 1 : 0;
    has_header_ = true;
    return true;
  }

  std::optional<any_state> state_in(std::string_view field) {
    if (const std::optional<any_state> whole = parse_integer<any_state>(field)) return whole;
    table_.is_surely_grid |= !field.empty();
    const double number = parse_entry(field).value_or(-1);
    return number >= 0 && number < max_states && number == static_cast<int>(number)
               ? std::optional(static_cast<any_state>(number))
               : std::nullopt;
  }

  bool add_row(std::string_view row) {
    std::vector<std::string_view> fields = fields_of(row);
    if (fields.empty() || std::ranges::count(row, '(') > 1) return false;  // Several tuples are cells.
    if (table_.states.empty() && !has_header_ && take_header(fields)) return true;
    fields.erase(fields.begin(), fields.begin() + skipped_);
    // A spreadsheet may leave a dead cell empty, but it also pads a list of coordinates with empty fields.
    const auto filled = std::ranges::find(fields, "");
    table_.is_surely_grid |= std::any_of(filled, fields.end(), [](std::string_view field) { return !field.empty(); });
    table_.fields = std::max(table_.fields, static_cast<std::size_t>(filled - fields.begin()));
    const std::size_t first = table_.states.size();
    if (fields.size() == 1 && consists_of(fields.front(), "01")) {
      table_.is_surely_grid |= fields.front().size() > 1 && fields.front().starts_with('0');
      for (const char digit : fields.front()) table_.states.push_back(digit == '1' ? 1 : 0);
      fields.clear();
    }
    for (const std::string_view field : fields) {
      const std::optional<any_state> state = state_in(field);
      if (!state || (*state > 1 && !is_known_grid_ && (fields.size() <= 2 || table_.is_surely_grid || has_header_)))
        return false;
      table_.states.push_back(*state);
    }
    table_.is_surely_grid |= has_header_;
    if (first == 0) table_.width = table_.states.size();
    return table_.width != 0 && table_.states.size() - first == table_.width;
  }

  bool is_known_grid_;
  number_table table_;
  bool has_header_ = false;
  std::ptrdiff_t skipped_ = 0;
};

/// `rows` has been through all of the table.
pattern pattern_of_table(number_table table, const number_rows& rows) {
  pattern file = pattern_of_grid(table.width, std::move(table.states));
  rows.refuse_stray_numbers();
  file.warnings = rows.warnings();
  return file;
}

/// The grid under the one or two rows that are its size. Nothing if they may as well be the table's own; if they would
/// do as the size too, a warning is added.
std::optional<pattern> grid_under_size(std::string_view text, bool is_on_two_rows, std::vector<std::string>& warnings) {
  number_rows rows(text, "[]");
  std::optional<stated_size> size = rows.next() ? stated_size::in(rows.row()) : std::nullopt;
  const std::string first(trimmed(rows.row()));
  if (size && is_on_two_rows) size = rows.next() ? size->continued_by(rows.row()) : std::nullopt;
  if (!size) return std::nullopt;
  std::optional<number_table> table = table_of_numbers_reader(true).read(rows);
  if (!table) return std::nullopt;

  const bool fits = size->is(table->width, table->height());
  const bool is_like_the_rest = table->fields == (size->is_single || is_on_two_rows ? 1 : 2) && !table->is_surely_grid;
  const bool may_count_points = size->is_single && table->fields == 2;
  if (is_like_the_rest || may_count_points) {
    if (fits && table->is_binary() && table->height() > 1) {
      warnings.push_back(
          is_on_two_rows
              ? "the first two rows were read as cells; if they are the size of a grid, remove them and say --as grid"
              : concat("the first row, ", quote(first),
                       ", was read as a cell; if it is the size of a grid, remove it and say --as grid"));
    }
    return std::nullopt;
  }
  if (fits) return pattern_of_table(*std::move(table), rows);
  if (table->is_binary() && !size->is_single) size->refuse(table->width, table->height());
  return std::nullopt;
}

}  // namespace

pattern pattern_of_grid(std::size_t width, budgeted_vector<any_state> states) {
  const any_point size{static_cast<coordinate>(width), static_cast<coordinate>(states.size() / width)};
  const auto all = std::make_shared<const budgeted_vector<any_state>>(std::move(states));
  return pattern_of_box(size, [all, across = size[0]](const any_point& cell) {
    return (*all)[static_cast<std::size_t>((cell[1] * across) + cell[0])];
  });
}

std::optional<pattern> read_number_grid(std::string_view text, const reading_hints& hints,
                                        std::vector<std::string>& warnings) {
  const bool is_known_grid = hints.as == pattern_reading::grid;
  number_rows rows(text, "[]");
  std::optional<number_table> table = table_of_numbers_reader(is_known_grid).read(rows);
  // A spreadsheet pads a size with empty fields, which makes it look like a row with states above 1.
  if (!table || (!is_known_grid && !table->is_binary())) {
    for (const bool is_on_two_rows : {false, true}) {
      if (std::optional<pattern> sized = grid_under_size(text, is_on_two_rows, warnings)) return sized;
    }
  }
  if (!table && is_known_grid) rows.lines().refuse("a grid has rows of one length, of whole numbers from 0 to 255");
  if (!table) return std::nullopt;

  const bool is_binary = table->is_binary();
  const bool is_too_wide =
      table->width > max_dimensions || (is_binary && hints.dimensions != 0 && table->fields > hints.dimensions);
  if (is_known_grid || table->is_surely_grid || is_too_wide || (is_binary && table->repeats_a_row()))
    return pattern_of_table(*std::move(table), rows);
  if (table->fields != hints.dimensions && (is_binary || table->repeats_a_row())) {
    warnings.push_back(concat("each row was read as a cell's ",
                              counted(static_cast<long long>(table->fields), "coordinate"),
                              "; if the table is a picture of ", table->width, " x ", table->height(),
                              " cells, say --as grid, and otherwise --as coords"));
  }
  return std::nullopt;
}

}  // namespace topolife::detail
