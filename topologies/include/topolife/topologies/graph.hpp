#pragma once

#include <topolife/detail/integer_index.hpp>
#include <topolife/space.hpp>

#include <cstdint>
#include <initializer_list>
#include <ranges>
#include <string>
#include <utility>

namespace topolife::topologies {

/// Under `directed`, the edge (a, b) makes b a neighbour of a, and not the reverse.
enum class edges_are : std::uint8_t { undirected, directed };

}  // namespace topolife::topologies

namespace topolife::detail {

template <class Range>
concept range_of_edges = std::ranges::input_range<Range> && requires(std::ranges::range_value_t<Range> edge) {
  requires regular_cell<decltype(edge.first)> && std::same_as<decltype(edge.first), decltype(edge.second)>;
};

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

}  // namespace topolife::topologies
