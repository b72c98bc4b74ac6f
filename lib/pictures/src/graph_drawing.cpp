// Nodes are placed so that their distances on the page follow those in the graph. The distances to a few pivots,
// projected on their two principal axes, give the broad shape; then pairs are nudged toward their true distance.
#include <topolife/detail/ball.hpp>

#include "base/threads/interruption.hpp"
#include "scene.hpp"
#include "shapes.hpp"

#include <numbers>
#include <numeric>
#include <unordered_map>

namespace topolife::detail {
namespace {

using adjacency = std::vector<std::vector<std::size_t>>;
using column = std::vector<double>;

/// Nodes that cannot be reached count as a little further than the furthest that can.
column distances_from(const adjacency& links, std::size_t source) {
  column distances(links.size(), -1);
  distances[source] = 0;
  std::vector<std::size_t> queue{source};
  walk_outward(queue, 0, [&](std::size_t next) {
    heed_interruption();
    for (const std::size_t other : links[queue[next]]) {
      if (distances[other] >= 0) continue;
      distances[other] = distances[queue[next]] + 1;
      queue.push_back(other);
    }
  });
  std::ranges::replace(distances, -1, distances[queue.back()] + 2);
  return distances;
}

struct pivot {
  std::size_t node;
  column distances;
};

/// Each is the node furthest from those before it. A small graph has every node for one.
std::vector<pivot> choose_pivots(const adjacency& links) {
  constexpr std::size_t affordable_pairs = 400'000;
  const std::size_t count = std::min(links.size(), std::max<std::size_t>(affordable_pairs / links.size(), 12));
  std::vector<pivot> pivots;
  column nearest(links.size(), std::numeric_limits<double>::max());
  while (pivots.size() < count) {
    const auto node = static_cast<std::size_t>(std::ranges::max_element(nearest) - nearest.begin());
    pivots.push_back({node, distances_from(links, node)});
    std::ranges::transform(nearest, pivots.back().distances, nearest.begin(), std::ranges::min);
  }
  return pivots;
}

double inner(const column& a, const column& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

void add_multiple(column& to, double factor, const column& from) {
  heed_interruption(to.size());
  for (std::size_t k = 0; k < to.size(); ++k) to[k] += factor * from[k];
}

/// By power iteration, the direction of greatest spread that is square to `other`. Its root mean square is 1.
column principal_axis(const std::vector<pivot>& pivots, const column& other, std::uint64_t seed) {
  const std::size_t nodes = other.size();
  const column level(nodes, 1);
  column direction(nodes);
  for (double& one : direction) one = static_cast<double>(mix(++seed) % 1000);
  for (int round = 0; round < 30; ++round) {
    column next(nodes);
    for (const pivot& one : pivots) add_multiple(next, inner(one.distances, direction), one.distances);
    for (const column* fixed : {&level, &other})
      add_multiple(next, -inner(next, *fixed) / static_cast<double>(nodes), *fixed);
    const double size = std::sqrt(inner(next, next) / static_cast<double>(nodes));
    if (size < 1e-9) return column(nodes);
    direction.assign(nodes, 0);
    add_multiple(direction, 1 / size, next);
  }
  return direction;
}

polygon place_nodes(const adjacency& links) {
  const std::vector<pivot> pivots = choose_pivots(links);
  const column xs = principal_axis(pivots, column(links.size()), 0);
  const column ys = principal_axis(pivots, xs, links.size());
  const double reach = std::ranges::max(pivots.front().distances) / 3;
  polygon places;
  for (std::size_t node = 0; node < links.size(); ++node) {
    // The small turn parts nodes that the pivots cannot tell apart.
    const auto angle = static_cast<double>(node);
    places.push_back((reach * vertex{xs[node], ys[node]}) + (0.2 * vertex{std::cos(angle), std::sin(angle)}));
  }

  constexpr int rounds = 30;
  for (int round = 0; round < rounds; ++round) {
    const double eagerness = (1 + (reach * reach)) * std::pow(0.02 / (1 + (reach * reach)), round / (rounds - 1.0));
    const auto nudge = [&](std::size_t node, std::size_t toward, double wanted) {
      const vertex apart = places[toward] - places[node];
      const double share = std::min(eagerness / (wanted * wanted), 1.0) / 2;
      places[node] = places[node] + (share * (1 - (wanted / std::max(length_of(apart), 1e-6))) * apart);
    };
    for (std::size_t node = 0; node < links.size(); ++node) {
      heed_interruption(pivots.size());
      for (const pivot& one : pivots) {
        if (one.node != node) nudge(node, one.node, one.distances[node]);
      }
      for (const std::size_t other : links[node]) nudge(node, other, 1);
    }
  }
  return places;
}

}  // namespace

void draw_as_graph(pictures::scene& nodes, const any_space& topology) {
  constexpr double bytes_a_link = 48;  // In a list that is growing.
  reservation memory;
  std::unordered_map<any_cell, std::size_t> numbers;
  for (const any_cell& cell : nodes.cells) numbers.emplace(cell, numbers.size());
  for (std::size_t node = 0; node < nodes.cells.size(); ++node) {
    heed_interruption();
    for (const any_cell& other : topology(nodes.cells[node])) {
      const auto found = numbers.find(other);
      if (found == numbers.end() || found->second == node) continue;
      memory.grow_to(bytes_a_link * static_cast<double>(nodes.links.size()), "the picture");
      nodes.links.push_back({std::min(node, found->second), std::max(node, found->second)});
    }
  }
  std::ranges::sort(nodes.links);
  nodes.links.erase(std::ranges::unique(nodes.links).begin(), nodes.links.end());
  adjacency links(nodes.cells.size());
  for (const auto [one, other] : nodes.links) {
    links[one].push_back(other);
    links[other].push_back(one);
  }

  const polygon places = place_nodes(links);
  frame whole;
  whole.include(places);
  const double room = std::max(whole.longest_side(), 1.0) / std::sqrt(static_cast<double>(places.size()));
  const double radius = std::min(0.22, room / 7);
  const int corners = places.size() <= 2000 ? 20 : 6;
  nodes.outlines.clear();
  for (const vertex& place : places) {
    polygon& disc = nodes.outlines.emplace_back();
    for (int corner = 0; corner < corners; ++corner) {
      const double angle = 2 * std::numbers::pi * corner / corners;
      disc.push_back(place + (radius * vertex{std::cos(angle), std::sin(angle)}));
    }
  }
}

}  // namespace topolife::detail
