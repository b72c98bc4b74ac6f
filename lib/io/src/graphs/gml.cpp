// GML: keys and values, where a value may be a list of more in square brackets.
#include "graphs/entities.hpp"
#include "graphs/graph_formats.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace topolife::detail {
namespace {

class gml_reader {
 public:
  explicit gml_reader(std::string_view text) : text_(text), rest_(text) {}

  void read(graph_draft& graph) {
    while (const std::optional<std::string_view> key = next_word()) *key == "]" ? close() : read_value(*key);
    if (!path_.empty()) refuse(rest_, "a list is not closed, so the file was cut short");
    if (!has_graph_) fail("GML has its nodes and edges in \"graph [ ... ]\", and this has no such list");

    require_memory(128 * static_cast<double>(nodes_.size()), "the graph's nodes");
    std::unordered_set<std::string> labels;
    for (const item& node : nodes_) labels.insert(without_entities(node.second));
    const bool goes_by_labels = labels.size() == nodes_.size() && !labels.contains("");
    if (goes_by_labels) warn_of_unknown_entity(graph);
    std::unordered_map<std::string_view, int> numbers;
    for (const auto& [id, label] : nodes_) {
      if (!numbers.emplace(id, graph.node(goes_by_labels ? without_entities(label) : std::string(id))).second)
        refuse(id, "two nodes have the id " + quote(id));
    }
    const auto number_of = [&](std::string_view id) {
      if (!numbers.contains(id)) refuse(id, "no node has the id " + quote(id));
      return numbers.at(id);
    };
    line_counter lines(text_);
    for (const auto& [ends, weight] : edges_) {
      const std::size_t line = lines.line_at(static_cast<std::size_t>(ends.first.data() - text_.data()));
      graph.edge(number_of(ends.first), number_of(ends.second), {weight, line}, way_);
    }
  }

 private:
  /// A node's id and label, or an edge's source and target.
  using item = std::pair<std::string_view, std::string_view>;

  [[noreturn]] void refuse(std::string_view place, std::string_view cause) const {
    fail("line ", 1 + std::count(text_.begin(), place.begin(), '\n'), ": ", cause);
  }

  void warn_of_unknown_entity(graph_draft& graph) const {
    for (const item& node : nodes_) {
      const std::string_view entity = unknown_entity_in(node.second);
      if (entity.empty()) continue;
      return graph.warn("line ", 1 + std::count(text_.begin(), entity.begin(), '\n'), ": the entity ", quote(entity),
                        " is not known, so it and any like it stay in the nodes' names as written");
    }
  }

  /// A string keeps its quotation marks.
  std::optional<std::string_view> next_word() {
    while (!(rest_ = trimmed(rest_)).empty() && rest_.starts_with('#'))
      rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
    if (rest_.empty()) return std::nullopt;
    const std::size_t end =
        rest_.starts_with('"') ? rest_.find('"', 1) + 1 : std::max<std::size_t>(rest_.find_first_of(" \t\n[]"), 1);
    if (end == 0) refuse(rest_, "a quotation mark is not closed");
    const std::string_view word = rest_.substr(0, end);
    rest_.remove_prefix(word.size());
    return word;
  }

  bool is_in(std::string_view kind) const { return path_.size() == 2 && path_[0] == "graph" && path_[1] == kind; }

  void read_value(std::string_view key) {
    std::string_view value = next_word().value_or("]");
    if (value == "]" || key == "[") refuse(key, quote(key) + " has no value");
    if (value == "[") {
      if (path_.empty() && key == "graph" && std::exchange(has_graph_, true))
        refuse(key, "this is a second graph, and only one can be read");
      if (path_.size() == 1) {
        current_ = {};
        weight_ = {};
      }
      path_.push_back(key);
      return;
    }
    if (value.starts_with('"')) value = value.substr(1, value.size() - 2);
    if (path_.size() == 1 && key == "directed") way_ = value == "1" ? stated_way::one_way : stated_way::both_ways;
    if ((is_in("node") && key == "id") || (is_in("edge") && key == "source")) current_.first = value;
    if ((is_in("node") && key == "label") || (is_in("edge") && key == "target")) current_.second = value;
    if (is_in("edge") && (key == "weight" || (key == "value" && weight_.empty()))) weight_ = value;
  }

  void close() {
    if (path_.empty()) refuse(rest_, "this bracket closes nothing");
    if (is_in("node") && current_.first.empty()) refuse(path_.back(), "this node has no id");
    if (is_in("edge") && (current_.first.empty() || current_.second.empty()))
      refuse(path_.back(), "an edge needs a source and a target");
    if (is_in("node")) nodes_.push_back(current_);
    if (is_in("edge")) edges_.emplace_back(current_, weight_);
    path_.pop_back();
  }

  std::string_view text_;
  std::string_view rest_;
  budgeted_vector<std::string_view> path_{"the file's lists"};  // The keys of those that are open.
  bool has_graph_ = false;
  item current_;
  std::string_view weight_;
  budgeted_vector<item> nodes_{"the graph's nodes"};
  budgeted_vector<std::pair<item, std::string_view>> edges_{"the graph's edges"};
  stated_way way_ = stated_way::both_ways;
};

}  // namespace

void read_gml(std::string_view text, graph_draft& graph) { gml_reader(text).read(graph); }

}  // namespace topolife::detail
