#pragma once

#include <algorithm>
#include <random>
#include <span>
#include <utility>
#include <vector>

namespace benchmark {

using edge_list = std::vector<std::pair<int, int>>;

/// Each node joins three earlier ones, which it picks in proportion to their degrees.
inline edge_list grow_network(int nodes) {
  std::mt19937 random(1);
  edge_list edges{{1, 0}, {2, 0}, {2, 1}};
  for (int node = 3; node < nodes; ++node) {
    const std::size_t earlier = edges.size();
    while (edges.size() < earlier + 3) {
      const auto [one, other] = edges[random() % earlier];
      const std::pair edge(node, random() % 2 == 0 ? one : other);
      if (std::ranges::count(std::span(edges).subspan(earlier), edge) == 0) edges.push_back(edge);
    }
  }
  return edges;
}

}  // namespace benchmark
