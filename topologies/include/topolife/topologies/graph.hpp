#pragma once

#include <topolife/detail/integer_index.hpp>
#include <topolife/space.hpp>

#include <cstdint>
#include <initializer_list>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

namespace topolife::topologies {

/// Under `directed`, the edge (a, b) makes b a neighbour of a, and not the reverse.
enum class edges_are : std::uint8_t { undirected, directed };

}  // namespace topolife::topologies

namespace topolife::detail {

template <class Range>
concept range_of_edges = std::ranges::input_range<Range> && requires(std::ranges::range_value_t<Range> edge) {
  requires regular_cell<decltype(edge.first)> && std::same_as<decltype(edge.first), decltype(edge.second)>;
};

template <class Range>
concept range_of_nodes = std::ranges::input_range<Range> && regular_cell<std::ranges::range_value_t<Range>>;

template <class Range, class Nodes>
concept range_of_edges_between =
    range_of_edges<Range> &&
    std::same_as<decltype(std::ranges::range_value_t<Range>::first), std::ranges::range_value_t<Nodes>>;

/// What edges in braces are read as. Were it an `initializer_list`, the braces in `graph(edges, {})` would be taken for
/// edges, and not for the direction.
template <range_of_nodes Nodes>
using braced_edges = std::vector<std::pair<std::ranges::range_value_t<Nodes>, std::ranges::range_value_t<Nodes>>>;

[[noreturn]] void refuse_unlisted_node(const any_cell& node);

/// Collects edges. Nodes are numbered as they are first mentioned.
class graph_builder {
 public:
  template <regular_cell Node>
  void add(const Node& from, const Node& to) {
    const int first = number_of(from);
    edges_.emplace_back(first, number_of(to));
  }
  /// The same in two parts, for a caller that numbers the nodes itself, from 0 in the order in which they are added.
  void add_node(const any_cell& node) { nodes_.insert(node); }
  void link(int from, int to) { edges_.emplace_back(from, to); }

  /// For a graph whose nodes are all listed before its edges, which may then name no others.
  template <regular_cell Node>
  void list(const Node& node) {
    number_of(node);
  }
  template <regular_cell Node>
  void link_listed(const Node& from, const Node& to) {
    const int first = number_of_listed(from);
    edges_.emplace_back(first, number_of_listed(to));
  }

  void reserve(std::size_t edges) {
    edges_.reserve(edges);
    integers_.expect(2 * edges);
  }
  any_space finish(topologies::edges_are direction, std::string name = {}) &&;

 private:
  template <regular_cell Node>
  int number_of(const Node& node) {
    if constexpr (std::integral<Node>) {
      return static_cast<int>(integers_.insert(node));
    } else {
      return static_cast<int>(nodes_.insert(any_cell(node)));
    }
  }

  template <regular_cell Node>
  int number_of_listed(const Node& node) {
    const std::size_t listed = nodes_.size() + integers_.size();
    const int number = number_of(node);
    if (std::cmp_equal(number, listed)) refuse_unlisted_node(any_cell(node));
    return number;
  }

  /// Only one of these is used.
  integer_index integers_;
  cell_index nodes_{"the graph's nodes"};
  budgeted_vector<std::pair<int, int>> edges_{"the graph's edges"};
};

}  // namespace topolife::detail

namespace topolife::topologies {

/// The nodes that some edges mention. An edge that is listed twice counts once, as does an undirected one that is
/// listed both ways.
template <detail::range_of_edges Edges = std::initializer_list<std::pair<int, int>>>
auto graph(Edges&& edges, edges_are direction = edges_are::undirected)
    -> space<decltype(std::ranges::range_value_t<Edges>::first)> {
  detail::graph_builder builder;
  if constexpr (std::ranges::sized_range<Edges>) builder.reserve(static_cast<std::size_t>(std::ranges::size(edges)));
  for (const auto& [from, to] : edges) builder.add(from, to);
  return space<decltype(std::ranges::range_value_t<Edges>::first)>(std::move(builder).finish(direction));
}

/// A graph whose cells are `nodes`, in that order, so that some may have no edges. A node that is listed twice counts
/// once. An edge that names any other node is an error.
template <detail::range_of_nodes Nodes = std::initializer_list<int>,
          detail::range_of_edges_between<Nodes> Edges = detail::braced_edges<Nodes>>
space<std::ranges::range_value_t<Nodes>> graph(Nodes&& nodes, Edges&& edges,
                                               edges_are direction = edges_are::undirected) {
  using node = std::ranges::range_value_t<Nodes>;
  detail::graph_builder builder;
  if constexpr (std::ranges::sized_range<Edges>) builder.reserve(static_cast<std::size_t>(std::ranges::size(edges)));
  for (auto&& one : nodes) builder.list<node>(one);
  for (const auto& [from, to] : edges) builder.link_listed<node>(from, to);
  return space<node>(std::move(builder).finish(direction));
}

}  // namespace topolife::topologies
