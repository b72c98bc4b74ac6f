#include "polygons.hpp"

#include <topolife/detail/message.hpp>

#include <algorithm>
#include <numeric>
#include <ranges>

namespace topolife {
namespace detail {
namespace {

struct tiles {
  number_lists neighbours;
  std::function<polygon(int, std::span<const int>)> draw;
  std::string label;

  std::span<const int> operator()(int cell) const { return neighbours[cell]; }
  auto cells() const { return std::views::iota(0, static_cast<int>(neighbours.size())); }
  polygon outline(int cell) const { return draw(cell, neighbours[cell]); }
  std::string name() const { return label; }
};

/// An edge, as its two ends in order; or a corner, as itself twice.
using joint = std::pair<int, int>;

std::vector<std::pair<int, int>> touching_faces(const std::vector<std::vector<int>>& faces, topologies::across shared) {
  std::vector<std::pair<joint, int>> joints;
  for (std::size_t face = 0; face < faces.size(); ++face) {
    int previous = faces[face].back();
    for (const int corner : faces[face]) {
      if (shared == topologies::across::corners) {
        joints.emplace_back(joint{corner, corner}, face);
      } else if (corner != previous) {
        joints.emplace_back(std::minmax(corner, previous), face);
      }
      previous = corner;
    }
  }
  std::ranges::sort(joints);

  std::vector<std::pair<int, int>> pairs;
  for (std::size_t first = 0; first < joints.size(); ++first) {
    for (std::size_t other = first + 1; other < joints.size() && joints[other].first == joints[first].first; ++other) {
      if (joints[other].second == joints[first].second) continue;
      append_within_budget(pairs, {joints[first].second, joints[other].second}, "the links between faces");
      append_within_budget(pairs, {joints[other].second, joints[first].second}, "the links between faces");
    }
  }
  return pairs;
}

}  // namespace

number_lists::number_lists(std::size_t count, std::vector<std::pair<int, int>> pairs) : starts_(count + 1) {
  std::ranges::sort(pairs);
  pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
  values_.reserve(pairs.size());
  for (const auto& [list, value] : pairs) {
    ++starts_[static_cast<std::size_t>(list) + 1];
    values_.push_back(value);
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
}

space<int> numbered_tiles(number_lists neighbours, std::function<polygon(int, std::span<const int>)> outline,
                          std::string name) {
  return tiles{std::move(neighbours), std::move(outline), std::move(name)};
}

std::vector<std::vector<int>> joined_to(std::size_t first, std::vector<std::vector<int>> faces) {
  const number_lists neighbours(faces.size(), touching_faces(faces, topologies::across::edges));
  std::vector<bool> is_joined(faces.size());
  for (std::vector waiting{static_cast<int>(first)}; !waiting.empty();) {
    const int face = waiting.back();
    waiting.pop_back();
    if (is_joined[static_cast<std::size_t>(face)]) continue;
    is_joined[static_cast<std::size_t>(face)] = true;
    std::ranges::copy(neighbours[face], std::back_inserter(waiting));
  }
  for (std::size_t face = 0; face < faces.size(); ++face) {
    if (!is_joined[face]) faces[face].clear();
  }
  std::erase(faces, std::vector<int>{});
  return faces;
}

space<int> faces_topology(std::vector<vertex> vertices, std::vector<std::vector<int>> faces, topologies::across shared,
                          const std::string& name) {
  number_lists neighbours(faces.size(), touching_faces(faces, shared));
  auto outline = [vertices = std::move(vertices), faces = std::move(faces)](int face, std::span<const int> /*around*/) {
    polygon corners;
    for (const int corner : faces[static_cast<std::size_t>(face)])
      corners.push_back(vertices[static_cast<std::size_t>(corner)]);
    return corners;
  };
  const bool needs_prefix = shared == topologies::across::corners && !name.empty();
  return numbered_tiles(std::move(neighbours), std::move(outline), needs_prefix ? "corners " + name : name);
}

}  // namespace detail

space<int> topologies::mesh(std::vector<vertex> vertices, std::vector<std::vector<int>> faces, across shared) {
  for (std::size_t face = 0; face < faces.size(); ++face) {
    if (faces[face].size() < 3)
      detail::fail("face ", face, " has ", faces[face].size(), " corners, but needs at least 3");
    for (const int corner : faces[face]) {
      if (corner >= 0 && corner < std::ssize(vertices)) continue;
      detail::fail("face ", face, " has the corner ", corner, ", but the vertices run from 0 to ",
                   std::ssize(vertices) - 1);
    }
  }
  return detail::faces_topology(std::move(vertices), std::move(faces), shared, {});
}

}  // namespace topolife
