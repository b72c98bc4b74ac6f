#include "graphs/graph_draft.hpp"

#include <algorithm>
#include <charconv>

namespace topolife::detail {

std::string_view graph_draft::name_of(std::size_t number) const {
  return {names_.data() + (number == 0 ? 0 : ends_[number - 1]), names_.data() + ends_[number]};
}

int graph_draft::node(std::string_view name) {
  constexpr std::size_t most_values = 1 << 20;
  std::size_t value = most_values;
  const bool is_number = std::from_chars(name.begin(), name.end(), value).ptr == name.end() &&
                         (name.size() == 1 || !name.starts_with('0'));
  if (!is_number || value >= most_values) return look_up(name);
  if (value >= by_value_.size()) by_value_.resize(value + 1);
  if (by_value_[value] == 0) by_value_[value] = look_up(name) + 1;
  return by_value_[value] - 1;
}

int graph_draft::look_up(std::string_view name) {
  const auto is_wanted = [&](std::size_t number) { return name_of(number) == name; };
  return static_cast<int>(
      numbers_.find_or_add(hash_index::shorten(std::hash<std::string_view>{}(name)), is_wanted, [&] {
        if (std::ssize(ends_) == most_graph_nodes) fail<limit_error>("a graph is limited to 2^31 - 1 nodes");
        names_.insert(names_.end(), name.begin(), name.end());
        ends_.push_back(names_.size());
      }));
}

double graph_draft::note_weight(int from, int to, stated_weight weight, bool runs_both_ways) {
  const auto refuse = [&](const auto&... parts) {
    fail("line ", weight.line, ": the edge from ", quote(name_of(static_cast<std::size_t>(from))), " to ",
         quote(name_of(static_cast<std::size_t>(to))), parts...);
  };
  if (weight.text.empty()) refuse(" has no weight");
  std::string number(weight.text);
  std::ranges::replace(number, ',', '.');
  const std::optional<double> given = parse_real(number);
  if (!given) refuse(" has the weight ", quote(weight.text), ", which is not a finite number");

  double known = weights_.insert(from, to, *given);
  if (runs_both_ways && known == *given) known = weights_.insert(to, from, *given);
  if (known != *given) {
    refuse(" has the weight ", *given, ", but had ", known, " before",
           direction_ == topologies::edges_are::directed ? "" : "; in a directed graph, each way has its own");
  }
  return *given;
}

void graph_draft::edge(int from, int to, stated_weight weight, stated_way way) {
  const bool is_directed = direction_ == topologies::edges_are::directed;
  if (reads_weights_ && note_weight(from, to, weight, !is_directed || way == stated_way::both_ways) == 0) return;
  builder_.link(from, to);
  if (is_directed && way == stated_way::both_ways) builder_.link(to, from);
  has_lost_direction_ |= !is_directed && way == stated_way::one_way;
}

void graph_draft::numbered_nodes(std::string_view prefix, std::int64_t count) {
  constexpr double bytes_a_node = 100;
  require_memory(bytes_a_node * (static_cast<double>(count) - static_cast<double>(node_count())), purpose);
  for (std::int64_t number = 1; number <= count; ++number) node(concat(prefix, number));
}

void graph_draft::leave_out(std::span<const std::string_view> fields, std::size_t most, std::size_t line) {
  if (fields.size() <= most || std::exchange(has_left_fields_out_, true)) return;
  warn("line ", line, ": ", quote(fields[most]), " was left out, as was whatever follows field ", most, " of any edge");
}

void graph_draft::check_edge_count(std::int64_t stated, std::int64_t found) {
  if (found == stated || 2 * found == stated || (found % 2 == 0 && found / 2 == stated)) return;
  warn("the file says that it has ", counted(stated, "edge"), ", but it has ", found,
       found < stated ? "; it may have been cut short" : "");
}

any_space graph_draft::finish(std::string name) && {
  if (ends_.empty()) fail("there are no edges in it; each line should name two nodes");
  if (has_lost_direction_)
    warn("the file's edges have directions, which were dropped; ", reads_weights_ ? "weighted-" : "",
         "digraph:FILE keeps them");
  numbers_.clear();
  by_value_.release();
  for (std::size_t number = 0; number < ends_.size(); ++number)
    builder_.add_node(any_cell(std::string(name_of(number))));
  names_.release();
  ends_.release();
  const any_space graph = std::move(builder_).finish(direction_, std::move(name));
  return reads_weights_ ? weights_.given_to(graph) : graph;
}

}  // namespace topolife::detail
