#pragma once

#include <topolife/space.hpp>

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <iosfwd>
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

/// Collects edges. Nodes are numbered as they are first mentioned.
class graph_builder {
 public:
  template <regular_cell Node>
  void add(const Node& from, const Node& to) {
    const int first = number_of(from);
    edges_.emplace_back(first, number_of(to));
  }
  void reserve(std::size_t edges) { edges_.reserve(edges); }
  bool is_empty() const { return edges_.empty(); }
  any_space finish(topologies::edges_are direction, std::string name = {}) &&;

 private:
  static constexpr int unnumbered = -1;

  /// Small integers, the commonest nodes, are hashed only when they are first met.
  template <regular_cell Node>
  int number_of(const Node& node) {
    if constexpr (std::integral<Node>) {
      if (const auto index = static_cast<std::size_t>(node); index < by_value_.size() || make_room_for(index)) {
        if (by_value_[index] == unnumbered) by_value_[index] = static_cast<int>(nodes_.insert(any_cell(node)));
        return by_value_[index];
      }
    }
    return static_cast<int>(nodes_.insert(any_cell(node)));
  }

  /// False if the value is too large for that to be worth while.
  bool make_room_for(std::size_t value);

  budgeted_vector<int> by_value_{"the graph's nodes"};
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

/// An edge list as NetworkX, SNAP or a spreadsheet writes it. Nodes are their labels, as written.
space<std::string> read_graph(const std::filesystem::path& file, edges_are direction = edges_are::undirected);
space<std::string> read_graph(std::istream& in, edges_are direction = edges_are::undirected);

}  // namespace topolife::topologies
