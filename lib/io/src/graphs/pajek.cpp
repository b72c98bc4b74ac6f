// Pajek: sections that start with a star, first of vertices and then of edges, arcs, lists or a matrix.
#include "graphs/graph_formats.hpp"

#include <unordered_set>

namespace topolife::detail {
namespace {

class pajek_reader {
 public:
  pajek_reader(std::string_view text, graph_draft& graph) : lines_(text), graph_(graph) {}

  void read() {
    for (line_words words; !(words = next_words(lines_, "%#")).empty();) {
      if (lower_case(words.front()) == "*description") {
        // Among the data, one that has its text on its own line ends there.
        if (labels_.empty() || words.size() == 1) pass_description();
      } else if (!words.front().starts_with('*')) {
        read_row(words);
      } else if (!start_section(words)) {
        return graph_.warn("only the first network was read; ", quote(words.front()), " on line ", lines_.number(),
                           " and all that follows were left out");
      }
    }
    end_section();
    name_nodes();
  }

 private:
  /// Up to the next section.
  void pass_description() {
    const std::size_t start = lines_.number();
    for (line_reader ahead = lines_;; lines_ = ahead) {
      const std::string_view line = next_data_line(ahead, "%#");
      if (line.empty() || line.starts_with('*')) break;
    }
    if (!labels_.empty() && lines_.number() != start)
      graph_.warn("what follows *Description on line ", start, ", up to line ", lines_.number(),
                  ", was taken as its text");
  }

  bool start_section(const line_words& words) {
    end_section();
    const bool has_begun = !labels_.empty();
    if (has_begun) name_nodes();
    section_ = lower_case(words.front());
    row_ = 0;
    stated_rows_ = words.size() == 2 && has_begun ? parse_integer<int>(words[1]) : std::nullopt;
    if (section_ == "*vertices" && !has_begun) {
      require_words(lines_, words, 2);
      const std::int64_t count = number_between(lines_, words[1], 1, most_graph_nodes, "the number of vertices");
      require_memory(100 * static_cast<double>(count), "the graph's nodes");
      labels_.resize(static_cast<std::size_t>(count));
      if (words.size() > 2 && is_digit(words[2].front()))
        first_mode_ = static_cast<int>(number_between(lines_, words[2], 0, count, "the size of the first mode"));
      return true;
    }
    if (!has_begun && section_ != "*network")
      lines_.refuse("a Pajek network starts with *Vertices, not ", quote(words.front()));
    return !has_begun || section_.starts_with("*edges") || section_.starts_with("*arcs") || section_ == "*matrix";
  }

  void end_section() {
    if (section_ == "*matrix" && row_ != matrix_rows()) refuse_matrix();
    if (stated_rows_ && (section_ == "*edges" || section_ == "*arcs")) graph_.check_edge_count(*stated_rows_, row_);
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
    if (section_ == "*matrix") return read_matrix_row(words);
    if (labels_.empty()) lines_.refuse("a Pajek network starts with *Vertices, not ", quote(lines_.line()));
    ++row_;
    const bool is_list = section_.ends_with("list");
    require_words(lines_, words, is_list ? 1 : 2);
    for (const std::string_view to : std::span(words).subspan(1, is_list ? words.size() - 1 : 1))
      graph_.edge(index_of(words.front()), index_of(to), weight_in(lines_, words, is_list ? words.size() : 2),
                  section_.starts_with("*arcs") ? stated_way::one_way : stated_way::both_ways);
  }

  /// In a network of two modes, the rows are the first and the columns the second.
  int matrix_rows() const { return first_mode_ != 0 ? first_mode_ : static_cast<int>(labels_.size()); }
  std::int64_t matrix_columns() const { return std::ssize(labels_) - first_mode_; }

  [[noreturn]] void refuse_matrix() const {
    lines_.refuse("the matrix should have ", counted(matrix_rows(), "row"), " of ",
                  counted(matrix_columns(), "number"));
  }

  void read_matrix_row(const line_words& words) {
    // Some programs write the whole square, whatever the modes.
    if (row_ == 0 && words.size() == labels_.size()) first_mode_ = 0;
    if (std::ssize(words) != matrix_columns() || row_ == matrix_rows()) refuse_matrix();
    for (std::size_t column = 0; column < words.size(); ++column) {
      if (read_real(lines_, words[column]) == 0) continue;
      graph_.edge(row_, first_mode_ + static_cast<int>(column), weight_in(lines_, words, column),
                  first_mode_ != 0 ? stated_way::both_ways : stated_way::unsaid);
    }
    ++row_;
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
  int first_mode_ = 0;  // How many vertices it has; 0 if there is only one mode.
  int row_ = 0;         // Of the section.
  std::optional<int> stated_rows_;
};

}  // namespace

void read_pajek(std::string_view text, graph_draft& graph) { pajek_reader(text, graph).read(); }

}  // namespace topolife::detail
