// The formats whose nodes are numbered from 1, a line at a time: Matrix Market, KONECT, DIMACS and Pajek.
#include "bytes/fields.hpp"
#include "graphs/graph_draft.hpp"

#include <functional>
#include <unordered_set>

namespace topolife::detail {
namespace {

using line_words = std::vector<std::string_view>;

line_words next_words(line_reader& lines, std::string_view comment_marks) {
  return words_of(next_data_line(lines, comment_marks));
}

void require_words(const line_reader& lines, const line_words& words, std::size_t fewest) {
  if (words.size() < fewest)
    lines.refuse("this line should have at least ", fewest, " fields, but is ", quote(lines.line()));
}

std::int64_t node_in(const line_reader& lines, std::string_view word, std::int64_t count) {
  return number_between(lines, word, 1, count, "a node's number");
}

stated_weight weight_in(const line_reader& lines, const line_words& words, std::size_t place) {
  return {place < words.size() ? words[place] : "", static_cast<std::size_t>(lines.number())};
}

line_words next_matrix_entry(line_reader& lines, std::size_t fewest_words) {
  line_words words = next_words(lines, "%");
  if (words.empty()) lines.refuse("there are fewer entries than the header says, so the file was cut short");
  require_words(lines, words, fewest_words);
  return words;
}

/// Every entry of a matrix, column by column; or only its lower triangle, from so far below the diagonal.
void read_columns(line_reader& lines, std::int64_t rows, std::int64_t columns,
                  std::optional<std::int64_t> below_diagonal,
                  const std::function<void(std::int64_t row, std::int64_t column, stated_weight)>& add) {
  for (std::int64_t column = 1; column <= columns; ++column) {
    for (std::int64_t row = below_diagonal ? column + *below_diagonal : 1; row <= rows; ++row) {
      const line_words words = next_matrix_entry(lines, 1);
      if (read_real(lines, words.front()) != 0) add(row, column, weight_in(lines, words, 0));
    }
  }
}

class pajek_reader {
 public:
  pajek_reader(std::string_view text, graph_draft& graph) : lines_(text), graph_(graph) {}

  void read() {
    for (line_words words; !(words = next_words(lines_, "%#")).empty();) {
      if (!words.front().starts_with('*')) {
        read_row(words);
      } else if (!start_section(words)) {
        return graph_.warn("only the first network was read, as far as line ", lines_.number());
      }
    }
    name_nodes();
  }

 private:
  bool start_section(const line_words& words) {
    const bool has_begun = !labels_.empty();
    if (has_begun) name_nodes();
    section_ = lower_case(words.front());
    row_ = 0;
    if (section_ == "*vertices" && !has_begun) {
      require_words(lines_, words, 2);
      const std::int64_t count = number_between(lines_, words[1], 1, most_graph_nodes, "the number of vertices");
      require_memory(100 * static_cast<double>(count), "the graph's nodes");
      labels_.resize(static_cast<std::size_t>(count));
      return true;
    }
    if (!has_begun && section_ != "*network")
      lines_.refuse("a Pajek network starts with *Vertices, not ", quote(words.front()));
    return !has_begun || section_.starts_with("*edges") || section_.starts_with("*arcs") || section_ == "*matrix";
  }

  /// By their labels if each has one of its own, and otherwise by their numbers.
  void name_nodes() {
    if (graph_.node_count() != 0) return;
    const std::unordered_set<std::string_view> distinct(labels_.begin(), labels_.end());
    if (distinct.size() != labels_.size() || distinct.contains(""))
      return graph_.numbered_nodes("", std::ssize(labels_));
    for (const std::string_view label : labels_) graph_.node(label);
  }

  int index_of(std::string_view word) const { return static_cast<int>(node_in(lines_, word, std::ssize(labels_)) - 1); }

  void read_row(const line_words& words) {
    if (section_ == "*vertices") return read_label(words);
    if (section_ == "*matrix") {
      if (words.size() != labels_.size() || row_ == std::ssize(labels_))
        lines_.refuse("the matrix should have ", labels_.size(), " rows of as many numbers");
      for (std::size_t column = 0; column < words.size(); ++column) {
        if (read_real(lines_, words[column]) != 0)
          graph_.edge(row_, static_cast<int>(column), weight_in(lines_, words, column));
      }
      ++row_;
      return;
    }
    const bool is_list = section_.ends_with("list");
    require_words(lines_, words, is_list ? 1 : 2);
    for (const std::string_view to : std::span(words).subspan(1, is_list ? words.size() - 1 : 1))
      graph_.edge(index_of(words.front()), index_of(to), weight_in(lines_, words, is_list ? words.size() : 2),
                  section_.starts_with("*arcs") ? stated_way::one_way : stated_way::both_ways);
  }

  void read_label(const line_words& words) {
    std::string_view label = words.size() > 1 ? words[1] : "";
    if (label.starts_with('"')) {
      label = std::string_view(label.data() + 1, lines_.line().data() + lines_.line().size());
      label = label.substr(0, label.find('"'));
    }
    labels_[static_cast<std::size_t>(index_of(words.front()))] = label;
  }

  line_reader lines_;
  graph_draft& graph_;
  std::string section_;
  std::vector<std::string_view> labels_;
  int row_ = 0;
};

}  // namespace

void read_matrix_market(std::string_view text, graph_draft& graph) {
  line_reader lines(text);
  const std::string banner = lower_case(next_data_line(lines, ""));
  const auto says = [&banner](std::string_view word) { return banner.find(word) != std::string::npos; };
  const bool is_symmetric = says("symmetric") || says("hermitian");
  const line_words size = next_words(lines, "%");
  require_words(lines, size, says("array") ? 2 : 3);
  const std::int64_t rows = number_between(lines, size[0], 1, most_graph_nodes, "the number of rows");
  const std::int64_t columns = number_between(lines, size[1], 1, most_graph_nodes, "the number of columns");
  const bool is_square = rows == columns;
  if (!is_square)
    graph.warn("the matrix is not square, so its rows a1, a2, ... and its columns b1, b2, ... are different nodes");

  if (graph.reads_weights() && says("complex")) fail("line 1: the matrix is complex, and a weight must be real");
  const bool negates_mirror = graph.reads_weights() && says("skew");

  const auto add = [&](std::int64_t row, std::int64_t column, stated_weight weight) {
    const int from = graph.node(concat(is_square ? "" : "a", row));
    const int to = graph.node(concat(is_square ? "" : "b", column));
    graph.edge(from, to, weight, is_symmetric && !negates_mirror ? stated_way::both_ways : stated_way::unsaid);
    if (negates_mirror) graph.edge(to, from, {spell_real(-read_real(lines, weight.text)), weight.line});
  };
  if (says("array")) {
    const std::int64_t below_diagonal = says("skew") ? 1 : 0;
    read_columns(lines, rows, columns, is_symmetric ? std::optional(below_diagonal) : std::nullopt, add);
  } else {
    for (auto left = number_between(lines, size[2], 0, rows * columns, "the number of entries"); left > 0; --left) {
      const line_words words = next_matrix_entry(lines, 2);
      add(node_in(lines, words[0], rows), node_in(lines, words[1], columns), weight_in(lines, words, 2));
    }
  }
  if (!next_words(lines, "%").empty()) lines.refuse("there are more entries than the header says");
  graph.numbered_nodes(is_square ? "" : "a", rows);
  if (!is_square) graph.numbered_nodes("b", columns);
}

void read_pajek(std::string_view text, graph_draft& graph) { pajek_reader(text, graph).read(); }

/// The two columns number two different sets of nodes. A second comment may give the sizes.
void read_bipartite_konect(std::string_view text, graph_draft& graph) {
  line_reader lines(text);
  next_words(lines, "");
  line_reader second = lines;
  const line_words sizes = next_words(second, "");
  for (line_words words; !(words = next_words(lines, "%#")).empty();) {
    require_words(lines, words, 2);
    graph.edge(concat('a', node_in(lines, words[0], most_graph_nodes)),
               concat('b', node_in(lines, words[1], most_graph_nodes)), weight_in(lines, words, 2));
  }
  if (sizes.size() != 4 || sizes[0] != "%" || !parse_integer<int>(sizes[2]) || !parse_integer<int>(sizes[3])) return;
  graph.numbered_nodes("a", *parse_integer<int>(sizes[2]));
  graph.numbered_nodes("b", *parse_integer<int>(sizes[3]));
}

void read_dimacs(std::string_view text, graph_draft& graph) {
  line_reader lines(text);
  const line_words problem = next_words(lines, "c");
  if (problem[1] == "cnf") lines.refuse("this is a formula in DIMACS, not a graph");
  const std::int64_t nodes = number_between(lines, problem[2], 1, most_graph_nodes, "the number of nodes");
  const std::int64_t stated = number_between(lines, problem[3], 0, nodes * nodes * 2, "the number of edges");
  graph.numbered_nodes("", nodes);
  std::int64_t edges = 0;
  for (line_words words; !(words = next_words(lines, "cnvdx")).empty(); ++edges) {
    const std::size_t first = is_digit(words[0][0]) ? 0 : 1;
    if (first == 1 && words[0] != "e" && words[0] != "a")
      lines.refuse("an edge starts with e or a, but this is ", quote(lines.line()));
    require_words(lines, words, first + 2);
    graph.edge(static_cast<int>(node_in(lines, words[first], nodes) - 1),
               static_cast<int>(node_in(lines, words[first + 1], nodes) - 1), weight_in(lines, words, first + 2),
               words[0] == "a" ? stated_way::one_way : stated_way::both_ways);
  }
  // Some files count each edge once for each end.
  if (edges != stated && 2 * edges != stated && edges != 2 * stated)
    graph.warn("the file says that it has ", counted(stated, "edge"), ", but it has ", edges,
               "; it may have been cut short");
}

}  // namespace topolife::detail
