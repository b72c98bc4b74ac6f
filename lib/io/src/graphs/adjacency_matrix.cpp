// A square table of numbers, perhaps with the nodes' names above it, or above and beside it.
#include "bytes/fields.hpp"
#include "graphs/tables.hpp"

#include <algorithm>
#include <unordered_map>

namespace topolife::detail {
namespace {

/// Nothing if it is no entry of a matrix. Decimal commas are allowed.
std::optional<double> adjacency_entry(std::string_view field) {
  std::string number(field);
  std::ranges::replace(number, ',', '.');
  return parse_entry(number);
}

struct adjacency_matrix {
  /// Empty if the table has none.
  std::vector<std::string> names;
  std::size_t size = 0;
  budgeted_vector<std::pair<int, int>> links{"the graph's edges"};
  /// For each link, if weights are to be read: its entry and its line.
  budgeted_vector<std::pair<double, std::size_t>> weights{"the graph's edges"};
  bool is_binary = true;
  bool has_loops = false;
  /// The names of the columns that are no nodes.
  std::vector<std::string> remarks;
  std::size_t doubtful_comment = 0;

  void add(std::size_t row, std::size_t column, double entry, std::size_t line, const graph_draft& graph) {
    if (entry == 0) return;
    links.emplace_back(row, column);
    if (graph.reads_weights()) weights.emplace_back(entry, line);
    is_binary = is_binary && entry == 1;
    has_loops |= row == column;
  }
};

/// For each column that a header names, whether it has more words than numbers. The first is no remark, since words
/// there are the rows' names.
std::vector<bool> remark_columns(table_rows rows, std::size_t width) {
  std::vector<int> lead_of_words(width);
  for (std::size_t row = 0; row < width && rows.next(); ++row) {
    for (std::size_t column = 1; column < std::min(width, rows.values().size()); ++column) {
      const std::string_view field = rows.values()[column];
      if (!field.empty()) lead_of_words[column] += adjacency_entry(field) ? -1 : 1;
    }
  }
  std::vector<bool> is_remark(width);
  for (std::size_t column = 0; column < width; ++column) is_remark[column] = lead_of_words[column] > 0;
  return is_remark;
}

/// The rows have no names, so they come in the order of the columns. There are as many columns as rows; any further
/// ones must be empty, as when each row ends in a separator, or be named and hold remarks.
std::optional<adjacency_matrix> plain_matrix_in(table_rows rows, bool has_header, const graph_draft& graph) {
  adjacency_matrix found;
  std::vector<bool> is_remark;
  if (has_header && rows.next()) {
    is_remark = remark_columns(rows, rows.values().size());
    for (std::size_t column = 0; const std::string_view name : rows.values())
      (is_remark[column++] ? found.remarks : found.names).emplace_back(name);
  }
  const auto without_remarks = [&is_remark](std::span<const std::string_view> fields) {
    std::vector<std::string_view> kept;
    for (std::size_t column = 0; column < fields.size(); ++column) {
      if (column >= is_remark.size() || !is_remark[column]) kept.push_back(fields[column]);
    }
    return kept;
  };
  std::size_t fewest_fields = std::numeric_limits<std::size_t>::max();
  std::size_t most_fields = 0;
  std::size_t most_values = 0;
  for (; rows.next(); ++found.size) {
    const std::size_t fields = without_remarks(rows.fields()).size();
    const std::vector<std::string_view> values = without_remarks(rows.values());
    fewest_fields = std::min(fewest_fields, fields);
    most_fields = std::max(most_fields, fields);
    most_values = std::max(most_values, values.size());
    if (found.size >= fewest_fields || rows.has_attributes()) return std::nullopt;
    for (std::size_t column = 0; const std::string_view field : values) {
      const std::optional<double> entry = adjacency_entry(field);
      if (!entry) return std::nullopt;
      found.add(found.size, column++, *entry, rows.line(), graph);
    }
  }
  const bool is_square = found.size > 0 && (most_fields == found.size || most_values == found.size);
  if (!is_square || (has_header && found.names.size() != found.size)) return std::nullopt;
  found.doubtful_comment = rows.doubtful_comment();
  return found;
}

/// A matrix whose rows are matched to its columns by name.
class labelled_matrix {
 public:
  explicit labelled_matrix(table_rows start) : header_(std::move(start)) {}

  /// Nothing unless most rows have the names of columns, and numbers under those. It then throws if the rest do not.
  std::optional<adjacency_matrix> read(const graph_draft& graph) {
    if (!header_.next() || !match_names() || !is_mostly_entries()) return std::nullopt;
    if (!fault_.empty()) refuse(fault_);
    adjacency_matrix found;
    std::vector<std::size_t> nodes(names_.size());
    for (std::size_t column = 1; column < names_.size(); ++column) {
      if (!has_row_[column]) continue;
      nodes[column] = found.size++;
      found.names.emplace_back(names_[column]);
    }
    table_rows rows = header_;
    while (rows.next()) {
      if (rows.values().size() > names_.size()) refuse(concat("line ", rows.line(), " is longer than the header"));
      const std::size_t row = nodes[columns_.at(rows.fields().front())];
      for (std::size_t column = 1; column < names_.size(); ++column) {
        if (has_row_[column]) found.add(row, nodes[column], entry_at(rows, column), rows.line(), graph);
      }
    }
    for (std::size_t column = 1; column < names_.size(); ++column) {
      if (has_row_[column]) continue;
      if (holds_numbers(column)) refuse(concat("it is not square: the column ", quote(names_[column]), " has no row"));
      found.remarks.emplace_back(names_[column]);
    }
    found.doubtful_comment = rows.doubtful_comment();
    return found;
  }

 private:
  [[noreturn]] static void refuse(std::string_view cause) {
    fail("this looks like a matrix, but ", cause, "; if it is a list of edges, say --as edge-list or edge-table");
  }

  /// R leaves out the corner above the rows' names.
  bool lacks_corner() const {
    table_rows first = header_;
    return first.next() && first.fields().size() > header_.fields().size() &&
           first.fields().front() == header_.fields().front();
  }

  bool match_names() {
    if (lacks_corner()) names_.emplace_back();
    names_.insert(names_.end(), header_.values().begin(), header_.values().end());
    if (names_.empty() || looks_like_number(names_.front())) return false;
    for (std::size_t column = 1; column < names_.size(); ++column) {
      if (!names_[column].empty() && !columns_.emplace(names_[column], column).second)
        fault_ = concat("two columns are called ", quote(names_[column]));
    }
    has_row_.resize(names_.size());
    std::size_t count = 0;
    for (table_rows rows = header_; rows.next(); ++count) {
      if (count > 2 * names_.size()) return false;
      const auto column = columns_.find(rows.fields().front());
      if (column != columns_.end() && !has_row_[column->second]) {
        has_row_[column->second] = true;
      } else if (fault_.empty()) {
        fault_ =
            concat("the row ", quote(rows.fields().front()), " on line ", rows.line(), " has no column of its own");
      }
    }
    const auto matched = static_cast<std::size_t>(std::ranges::count(has_row_, true));
    const bool is_exact = fault_.empty() && matched + 1 == names_.size();
    return (matched >= 2 || (matched == 1 && is_exact)) && 2 * matched > count;
  }

  bool is_mostly_entries() const {
    std::size_t entries = 0;
    std::size_t places = 0;
    for (table_rows rows = header_; rows.next();) {
      for (std::size_t column = 1; column < names_.size(); ++column) {
        if (!has_row_[column]) continue;
        ++places;
        if (column < rows.fields().size() && adjacency_entry(rows.fields()[column])) ++entries;
      }
    }
    return 2 * entries > places;
  }

  double entry_at(const table_rows& row, std::size_t column) const {
    if (column >= row.fields().size()) refuse(concat("line ", row.line(), " has no entry for ", quote(names_[column])));
    const std::optional<double> entry = adjacency_entry(row.fields()[column]);
    if (!entry) refuse(concat(quote(row.fields()[column]), " on line ", row.line(), " is not a number"));
    return *entry;
  }

  /// Such a column may be a node whose row was lost, so it is no remark.
  bool holds_numbers(std::size_t column) const {
    bool has_number = false;
    for (table_rows rows = header_; rows.next();) {
      if (column >= rows.fields().size() || rows.fields()[column].empty()) continue;
      if (!adjacency_entry(rows.fields()[column])) return false;
      has_number = true;
    }
    return has_number;
  }

  table_rows header_;
  std::vector<std::string_view> names_;  // Of the columns, with the corner first.
  std::unordered_map<std::string_view, std::size_t> columns_;
  std::vector<bool> has_row_;
  std::string fault_;
};

/// The number of rows, if the rest of the table is a square of numbers, perhaps with a name before each row. One that
/// could as well be a few edges must also be symmetric, or have zeros down its diagonal.
std::optional<std::size_t> side_of_square(table_rows rows) {
  constexpr std::size_t widest_edge = 4;
  budgeted_vector<double> entries("the graph's edges");
  std::size_t side = 0;
  std::size_t width = 0;
  bool has_names = false;
  for (; rows.next(); ++side) {
    const std::span<const std::string_view> fields = rows.values();
    if (side == 0) width = fields.size();
    if (fields.size() != width || side == width) return std::nullopt;
    for (std::size_t column = 0; column < width; ++column) {
      const std::optional<double> entry = adjacency_entry(fields[column]);
      if (!entry && column > 0) return std::nullopt;
      has_names |= !entry;
      entries.push_back(entry.value_or(0));
    }
  }
  if (side < 3 || width > side + 1 || (has_names && width == side)) return std::nullopt;
  if (side > widest_edge && (has_names || width == side)) return side;
  const auto at = [&](std::size_t from, std::size_t to) { return entries[(from * width) + (width - side) + to]; };
  bool is_hollow = true;
  bool is_symmetric = at(0, 0) != at(0, 1);  // Or it may be all one number.
  for (std::size_t one = 0; one < side; ++one) {
    is_hollow = is_hollow && at(one, one) == 0;
    for (std::size_t other = 0; other < one; ++other) is_symmetric = is_symmetric && at(one, other) == at(other, one);
  }
  return is_hollow || is_symmetric ? std::optional(side) : std::nullopt;
}

/// A whole square of numbers, of which what stands above or beside it makes no sense.
void refuse_misnamed_matrix(table_rows rows) {
  constexpr int most_above = 6;
  for (int above = 0; above <= most_above; ++above) {
    const std::optional<std::size_t> side = side_of_square(rows);
    if (side) {
      std::string_view cause =
          above == 0 ? "its rows have names and its columns none" : "its rows and columns have different names";
      if (above > 1 || (above == 1 && rows.values().size() < *side))
        cause = "it has a title, which must be removed or start with \"#\"";
      fail("this looks like a matrix, but ", cause, "; if it is a list of edges, say --as edge-list or edge-table");
    }
    if (!rows.next() || (filled(rows.fields()) >= 2 && std::ranges::all_of(rows.values(), looks_like_number))) return;
  }
}

/// As an edge list, most of such a table's edges would lead to the nodes 0 and 1. Its rows are all 0s and 1s; or they
/// are about as many as their entries, most of which are 0.
void refuse_broken_matrix(table_rows rows) {
  constexpr int enough = 1000;
  constexpr std::ptrdiff_t widest_edge = 4;
  const auto is_binary = [](std::string_view field) {
    return adjacency_entry(field) == 0 || adjacency_entry(field) == 1;
  };
  int all = 0;
  int binary_rows = 0;
  int sparse_rows = 0;
  std::ptrdiff_t width = 0;
  for (; all < enough && rows.next(); ++all) {
    std::span<const std::string_view> entries = rows.fields().subspan(is_binary(rows.fields().front()) ? 0 : 1);
    while (!entries.empty() && !adjacency_entry(entries.back()))
      entries = entries.first(entries.size() - 1);  // Remarks.
    if (filled(entries) >= 3 && std::ranges::all_of(entries, is_binary)) ++binary_rows;
    if (filled(entries) <= widest_edge || 2 * std::ranges::count(entries, 0.0, adjacency_entry) <= std::ssize(entries))
      continue;
    ++sparse_rows;
    width = std::ssize(entries);
  }
  const bool is_nearly_square = 4 * std::abs(all - width) <= width + widest_edge;
  if ((binary_rows >= 2 && 2 * binary_rows >= all) ||
      (sparse_rows >= 2 && 2 * sparse_rows >= all && is_nearly_square)) {
    fail(
        "this looks like a matrix, but it is not square, or its rows and columns have different names; if it is a list "
        "of edges, say --as edge-list or edge-table");
  }
}

}  // namespace

bool read_adjacency_matrix(const table_rows& start, bool is_known, graph_draft& graph) {
  std::optional<adjacency_matrix> found = labelled_matrix(start).read(graph);
  const bool is_labelled = found.has_value();
  if (!found) found = plain_matrix_in(start, false, graph);
  if (!found) found = plain_matrix_in(start, true, graph);
  // Edges with labels and several numbers may be square by chance, but then hardly have zeros down the diagonal.
  if (found && !is_known && !is_labelled && !found->remarks.empty() && !found->is_binary && found->has_loops)
    found.reset();
  if (!found) refuse_misnamed_matrix(start);
  if (!found && is_known)
    fail("it is not a square table of numbers, with or without the nodes' names above and beside them");
  if (!found) refuse_broken_matrix(start);

  // A few weighted edges may be square by chance.
  constexpr std::size_t widest_edge_list = 4;
  if (!found || (!is_known && found->size < (is_labelled ? 2 : 3))) return false;
  const bool is_doubtful = !is_known && !is_labelled && !found->is_binary && found->size <= widest_edge_list;
  if (is_doubtful && found->has_loops) {
    graph.warn("the table is square, and was read as a list of edges; --as matrix reads it as a matrix");
    return false;
  }
  if (is_doubtful) graph.warn("the table was read as an adjacency matrix; --as edge-list reads each row as an edge");
  if (!found->remarks.empty())
    graph.warn("columns of the matrix that have no row were left out: ", joined(found->remarks, ", ", quote));
  if (found->doubtful_comment != 0)
    graph.warn("line ", found->doubtful_comment, " and any like it were taken as comments");

  for (std::size_t row = 0; row < found->size; ++row)
    graph.node(found->names.empty() ? std::to_string(row) : found->names[row]);
  if (graph.node_count() != found->size) fail("two of the matrix's columns have the same name");
  for (std::size_t link = 0; const auto& [row, column] : found->links) {
    if (graph.reads_weights()) {
      const auto [entry, line] = found->weights[link++];
      graph.edge(row, column, {spell_real(entry), line});
    } else {
      graph.edge(row, column, {});
    }
  }
  return true;
}

}  // namespace topolife::detail
